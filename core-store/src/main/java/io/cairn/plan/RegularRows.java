package io.cairn.plan;

import io.cairn.cell.ByteString;
import io.cairn.cell.ByteView;
import io.cairn.cell.KnownColumns;
import io.cairn.cell.RowRun;
import io.cairn.scan.ColumnLearner;
import io.cairn.scan.Contribution;
import io.cairn.scan.RegularMerge;
import io.cairn.schema.BadValueException;
import io.cairn.schema.Column;
import io.cairn.schema.ColumnVector;
import io.cairn.schema.Schema;
import io.cairn.schema.ValueCodec;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Puts the rows that a {@link RegularMerge} has taken into vectors, column by column. */
final class RegularRows {
  /** The destination of a row that is not wanted. */
  static final int NOWHERE = -1;

  private static final class Target {
    final Column column;
    final ValueCodec codec;
    final ColumnVector vector;
    private @Nullable KnownColumns columns;
    private int number;

    Target(Column column, ColumnVector vector) {
      this.column = column;
      this.codec = ValueCodec.of(column);
      this.vector = vector;
    }

    int numberIn(KnownColumns known) {
      if (columns != known) {
        columns = known;
        number = known.find(column.address().qualifier().view());
      }
      return number;
    }
  }

  private final Schema schema;
  private final ColumnVector[] vectors;
  private final Misfits misfits;
  private final boolean wantsKey;

  /** The vector of a key that is just the bytes of one column. */
  private final @Nullable ColumnVector wholeKey;

  private final Target[][] targetsByFamily;
  private final ByteView view = new ByteView();

  // The rows of one file that are wanted, and the row of the vectors for each.
  private int[] sources = {};
  private int[] sinks = {};
  private int count;

  /**
   * The vectors are indexed by schema position, and are null for columns that are not wanted. Of
   * the key's columns, all are wanted or none.
   */
  RegularRows(Schema schema, List<ByteString> families, ColumnVector[] vectors, Misfits misfits) {
    this.misfits = misfits;
    this.schema = schema;
    this.vectors = vectors;
    ColumnVector firstOfKey = vectors[schema.key().columns().get(0)];
    this.wantsKey = firstOfKey != null;
    this.wholeKey = schema.key().isPlainBytes() ? firstOfKey : null;
    this.targetsByFamily =
        families.stream()
            .map(
                family ->
                    positionsIn(schema, family)
                        .filter(i -> vectors[i] != null && !schema.column(i).isWholeFamily())
                        .mapToObj(i -> new Target(schema.column(i), vectors[i]))
                        .toArray(Target[]::new))
            .toArray(Target[][]::new);
  }

  /** The columns that a regular row of a family may have, if these vectors are to be filled. */
  static ColumnLearner columnsOf(
      Schema schema,
      ByteString family,
      ColumnVector[] vectors,
      boolean hasPresence,
      Misfits misfits) {
    List<ByteString> named = new ArrayList<>(hasPresence ? List.of(Schema.PRESENCE) : List.of());
    boolean wantsOthers = misfits.seesUnmapped();
    for (int position : positionsIn(schema, family).toArray()) {
      Column column = schema.column(position);
      if (column.isWholeFamily()) {
        wantsOthers |= vectors[position] != null;
      } else {
        named.add(column.address().qualifier());
      }
    }
    return new ColumnLearner(named, !wantsOthers);
  }

  private static IntStream positionsIn(Schema schema, ByteString family) {
    return IntStream.range(0, schema.size())
        .filter(i -> !schema.column(i).isKey())
        .filter(i -> schema.column(i).address().family().equals(family));
  }

  /**
   * Returns the bytes that this added.
   *
   * @param destinations for each row that was taken, its row in the vectors or {@link #NOWHERE}
   */
  long decode(RegularMerge taken, int[] destinations) {
    long bytes = 0;
    List<Contribution> files = taken.contributions();
    for (int i = 0; i < files.size(); i++) {
      Contribution file = files.get(i);
      select(file, destinations);
      bytes += wantsKey ? decodeKeys(file) : 0;
      for (Target target : targetsByFamily[file.family()]) {
        bytes += decode(file.rows(), target);
      }
    }
    return bytes;
  }

  private void select(Contribution file, int[] destinations) {
    if (sources.length < file.rows().capacity()) {
      sources = new int[file.rows().capacity()];
      sinks = new int[sources.length];
    }
    int selected = 0;
    for (int row = file.from(); row < file.to(); row++) {
      int position = file.position(row);
      int destination = position == Contribution.HIDDEN ? NOWHERE : destinations[position];
      sources[selected] = row;
      sinks[selected] = destination;
      selected += destination == NOWHERE ? 0 : 1;
    }
    count = selected;
  }

  private long decodeKeys(Contribution file) {
    ColumnVector whole = wholeKey;
    long bytes = 0;
    for (int i = 0; i < count; i++) {
      if (file.givesKey(sources[i])) {
        ByteView key = file.rows().key(sources[i], view);
        bytes += key.length();
        if (whole != null) {
          whole.setBytes(sinks[i], key);
        } else {
          RowBatchReader.readKey(schema, key, vectors, sinks[i], misfits);
        }
      }
    }
    return bytes;
  }

  private long decode(RowRun rows, Target target) {
    int column = target.numberIn(rows.columns());
    if (target.codec.isRaw()) {
      return copyBytes(rows, column, target.vector);
    }
    int width = target.codec.fixedWidth();
    boolean done = target.codec.isWord() && copyWords(rows, column, target.codec, target.vector);
    return done ? (long) count * width : decodeEach(rows, column, target);
  }

  private long copyBytes(RowRun rows, int column, ColumnVector vector) {
    byte[] array = rows.array();
    int before = vector.dataLength();
    for (int i = 0; i < count; i++) {
      long place = rows.place(rows.cell(sources[i], column));
      if (place != RowRun.ABSENT) {
        vector.setBytes(sinks[i], array, (int) (place >>> Integer.SIZE), (int) place);
      }
    }
    return (long) vector.dataLength() - before;
  }

  /** False if a value does not have the width of its type. */
  private boolean copyWords(RowRun rows, int column, ValueCodec codec, ColumnVector vector) {
    byte[] array = rows.array();
    int width = codec.fixedWidth();
    for (int i = 0; i < count; i++) {
      long place = rows.place(rows.cell(sources[i], column));
      if ((int) place == width) {
        vector.setLong(sinks[i], codec.decodeWord(array, (int) (place >>> Integer.SIZE)));
      } else if (place != RowRun.ABSENT) {
        return false;
      }
    }
    return true;
  }

  private long decodeEach(RowRun rows, int column, Target target) {
    long bytes = 0;
    for (int i = 0; i < count; i++) {
      int cell = rows.cell(sources[i], column);
      if (rows.has(cell)) {
        try {
          target.codec.decode(rows.value(cell, view), target.vector, sinks[i]);
        } catch (BadValueException e) {
          target.vector.setNull(sinks[i]);
          reject(target.column, rows.key(sources[i], new ByteView()), rows.value(cell, view), e);
        }
        bytes += view.length();
      }
    }
    return bytes;
  }

  private void reject(Column column, ByteView key, ByteView value, BadValueException cause) {
    misfits.badCell(schema.badCell(key, column, cause), value);
  }
}
