package io.cairn.plan;

import io.cairn.cell.ByteString;
import io.cairn.cell.ByteView;
import io.cairn.cell.RowRun;
import io.cairn.scan.MergingScanner;
import io.cairn.schema.BadValueException;
import io.cairn.schema.Column;
import io.cairn.schema.ColumnVector;
import io.cairn.schema.Schema;
import io.cairn.schema.ValueCodec;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Reads one family's {@linkplain RowRun regular rows} many at a time, column by column. */
final class RegularRows {
  private static final int LONGEST_PAUSE = 255;

  private record Target(Column column, int position, ValueCodec codec, ColumnVector vector) {}

  private final Schema schema;
  private final Misfits misfits;
  private final RowRun run;
  private final Target[] targets;
  private final ByteView view = new ByteView();

  // Where rows are seldom regular, ever more of them pass between two attempts.
  private int pause;
  private int rowsToPass;

  /** The vectors are indexed by schema position, and are null for columns that are not wanted. */
  RegularRows(
      Schema schema,
      ByteString family,
      @Nullable ColumnVector[] vectors,
      boolean hasPresence,
      Misfits misfits) {
    TreeSet<ByteString> known = new TreeSet<>(hasPresence ? List.of(Schema.PRESENCE) : List.of());
    List<Integer> positions = new ArrayList<>();
    for (int i = 0; i < schema.size(); i++) {
      Column column = schema.column(i);
      if (!column.isKey() && !column.isWholeFamily() && column.address().family().equals(family)) {
        known.add(column.address().qualifier());
        positions.add(i);
      }
    }
    List<ByteString> qualifiers = List.copyOf(known);
    List<Target> wanted = new ArrayList<>();
    for (int position : positions) {
      Column column = schema.column(position);
      ColumnVector vector = vectors[position];
      if (vector != null) {
        int index = Collections.binarySearch(qualifiers, column.address().qualifier());
        wanted.add(new Target(column, index, ValueCodec.of(column), vector));
      }
    }
    this.schema = schema;
    this.misfits = misfits;
    this.run = new RowRun(qualifiers);
    this.targets = wanted.toArray(Target[]::new);
  }

  private RegularRows(Schema schema, RowRun run, List<Target> targets) {
    this.schema = schema;
    this.misfits = Misfits.FAIL;
    this.run = run;
    this.targets = targets.toArray(Target[]::new);
  }

  /** Decodes the rows that this takes into other vectors, of some of the same columns. */
  RegularRows into(@Nullable ColumnVector[] vectors) {
    List<Target> wanted = new ArrayList<>();
    for (Target target : targets) {
      ColumnVector vector = vectors[schema.indexOf(target.column().name())];
      if (vector != null) {
        wanted.add(new Target(target.column(), target.position(), target.codec(), vector));
      }
    }
    return new RegularRows(schema, run, wanted);
  }

  /** Takes rows from a scanner that stands at the start of one, and returns how many. */
  int take(MergingScanner scanner, int mostRows) {
    if (rowsToPass > 0) {
      rowsToPass--;
      return 0;
    }
    run.clear(mostRows);
    scanner.takeRows(run);
    if (run.rows() > 0) {
      pause = 0;
    } else {
      rowsToPass = pause / 4;
      pause = Math.min(4 * LONGEST_PAUSE, pause + 1);
    }
    return run.rows();
  }

  /** The key of a row that was taken, as one view that every call moves. */
  ByteView key(int row) {
    return run.key(row, view);
  }

  /** Puts a stretch of the rows that were taken into the vectors, and returns their bytes. */
  long decode(int from, int to, int firstRow) {
    long bytes = 0;
    for (Target target : targets) {
      bytes += decode(target, from, to, firstRow - from);
    }
    return bytes;
  }

  private long decode(Target target, int from, int to, int shift) {
    ByteView value = view;
    ValueCodec codec = target.codec();
    ColumnVector vector = target.vector();
    int position = target.position();
    long bytes = 0;
    for (int row = from; row < to; row++) {
      if (run.value(row, position, value)) {
        try {
          codec.decode(value, vector, shift + row);
        } catch (BadValueException e) {
          vector.setNull(shift + row);
          reject(target.column(), row, value, e);
        }
        bytes += value.length();
      }
    }
    return bytes;
  }

  private void reject(Column column, int row, ByteView value, BadValueException cause) {
    String address = column.address().family() + ":" + column.address().qualifier();
    ByteView key = run.key(row, new ByteView());
    misfits.badCell(
        FamilyColumns.badCell(schema, key, column.name(), address, cause.getMessage()), value);
  }
}
