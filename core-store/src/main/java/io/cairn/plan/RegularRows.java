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

  /** A family with more columns than this is taken to be sparse. */
  private static final int MOST_DENSE_COLUMNS = 32;

  /** Some rows of a run, and the row of the vectors for each. */
  private static final class Routes {
    int[] sources = {};
    int[] sinks = {};
    int count;

    void reserve(int rows) {
      if (sources.length < rows) {
        sources = new int[rows];
        sinks = new int[rows];
      }
    }

    /** Those rows of a file that have a destination. */
    void select(Contribution file, int[] destinations) {
      reserve(file.rows().capacity());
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

    /** Those that have a cell in a column. It takes no branch, for NULLs come at random. */
    Routes select(Routes among, RowRun rows, int column) {
      reserve(among.count);
      int selected = 0;
      for (int i = 0; i < among.count; i++) {
        sources[selected] = among.sources[i];
        sinks[selected] = among.sinks[i];
        selected += (int) (~rows.place(rows.cell(among.sources[i], column)) >>> (Long.SIZE - 1));
      }
      count = selected;
      return this;
    }
  }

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

  private final Routes wanted = new Routes();
  private final Routes present = new Routes();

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
      wanted.select(file, destinations);
      bytes += wantsKey ? decodeKeys(file) : 0;
      for (Target target : targetsByFamily[file.family()]) {
        bytes += decode(file.rows(), target);
      }
    }
    return bytes;
  }

  private long decodeKeys(Contribution file) {
    ColumnVector whole = wholeKey;
    long bytes = 0;
    for (int i = 0; i < wanted.count; i++) {
      if (file.givesKey(wanted.sources[i])) {
        ByteView key = file.rows().key(wanted.sources[i], view);
        bytes += key.length();
        if (whole != null) {
          whole.setBytes(wanted.sinks[i], key);
        } else {
          RowBatchReader.readKey(schema, key, vectors, wanted.sinks[i], misfits);
        }
      }
    }
    return bytes;
  }

  private long decode(RowRun rows, Target target) {
    int column = target.numberIn(rows.columns());
    Routes routes =
        rows.columns().count() > MOST_DENSE_COLUMNS ? present.select(wanted, rows, column) : wanted;
    if (target.codec.isRaw()) {
      return copyBytes(rows, routes, column, target.vector);
    }
    return target.codec.isWord() && copyWords(rows, routes, column, target)
        ? (long) routes.count * target.codec.fixedWidth()
        : decodeEach(rows, routes, column, target);
  }

  private static long copyBytes(RowRun rows, Routes routes, int column, ColumnVector vector) {
    byte[] array = rows.array();
    int[] sources = routes.sources;
    int[] sinks = routes.sinks;
    int before = vector.dataLength();
    for (int i = 0, count = routes.count; i < count; i++) {
      long place = rows.place(rows.cell(sources[i], column));
      if (place != RowRun.ABSENT) {
        vector.setBytes(sinks[i], array, (int) (place >>> Integer.SIZE), (int) place);
      }
    }
    return (long) vector.dataLength() - before;
  }

  /** False if a value does not have the width of its type. */
  private static boolean copyWords(RowRun rows, Routes routes, int column, Target target) {
    byte[] array = rows.array();
    int[] sources = routes.sources;
    int[] sinks = routes.sinks;
    ValueCodec codec = target.codec;
    ColumnVector vector = target.vector;
    int width = codec.fixedWidth();
    for (int i = 0, count = routes.count; i < count; i++) {
      long place = rows.place(rows.cell(sources[i], column));
      if ((int) place == width) {
        vector.setLong(sinks[i], codec.decodeWord(array, (int) (place >>> Integer.SIZE)));
      } else if (place != RowRun.ABSENT) {
        return false;
      }
    }
    return true;
  }

  private long decodeEach(RowRun rows, Routes routes, int column, Target target) {
    long bytes = 0;
    for (int i = 0; i < routes.count; i++) {
      int cell = rows.cell(routes.sources[i], column);
      if (rows.has(cell)) {
        try {
          target.codec.decode(rows.value(cell, view), target.vector, routes.sinks[i]);
        } catch (BadValueException e) {
          target.vector.setNull(routes.sinks[i]);
          reject(
              target.column,
              rows.key(routes.sources[i], new ByteView()),
              rows.value(cell, view),
              e);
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
