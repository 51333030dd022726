package io.cairn.plan;

import io.cairn.cell.ByteString;
import io.cairn.cell.ByteView;
import io.cairn.scan.MergingScanner;
import io.cairn.scan.RegularMerge;
import io.cairn.schema.BadValueException;
import io.cairn.schema.Column;
import io.cairn.schema.ColumnVector;
import io.cairn.schema.Schema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One batch row for each row that has any visible cell, whether or not a column wants it. */
sealed class RowBatchReader extends BatchReader permits FilteredBatchReader {
  final Schema schema;
  private final Misfits misfits;
  private final FamilyColumns[] families;
  final RegularMerge regular;
  private final RegularRows regularRows;

  /** For each regular row that was taken, its row in the batch. */
  final int[] destinations;

  private final ColumnVector[] maps;

  // By schema position. If any key column is wanted, the others are decoded into spare vectors.
  final ColumnVector[] vectors;
  private final List<ColumnVector> spares = new ArrayList<>();
  final boolean wantsKey;

  // Whether the scanner stands at the first cell of a row that the last batch had no room for.
  boolean rowWaits;

  /** The families are those of the scanner's stores. */
  RowBatchReader(
      MergingScanner scanner,
      Schema schema,
      Projection projection,
      List<ByteString> families,
      boolean hasPresence,
      Misfits misfits) {
    super(scanner, projection);
    this.schema = schema;
    this.misfits = misfits;
    this.wantsKey = projection.columns().stream().anyMatch(Column::isKey);
    this.vectors = new ColumnVector[schema.size()];
    List<ColumnVector> mapVectors = new ArrayList<>();
    for (int i = 0; i < batch.columnCount(); i++) {
      vectors[projection.positions().get(i)] = batch.vector(i);
      if (schema.column(projection.positions().get(i)).isWholeFamily()) {
        mapVectors.add(batch.vector(i));
      }
    }
    for (int i = 0; i < vectors.length; i++) {
      if (wantsKey && vectors[i] == null && schema.column(i).isKey()) {
        vectors[i] = new ColumnVector(schema.column(i).type(), batch.capacity());
        spares.add(vectors[i]);
      }
    }
    this.maps = mapVectors.toArray(ColumnVector[]::new);
    this.families =
        families.stream()
            .map(family -> new FamilyColumns(schema, family, vectors, hasPresence, misfits))
            .toArray(FamilyColumns[]::new);
    this.regular =
        scanner.regularRows(
            families.stream()
                .map(family -> RegularRows.columnsOf(schema, family, vectors, hasPresence, misfits))
                .toList());
    this.regularRows = new RegularRows(schema, families, vectors, misfits);
    this.destinations = new int[batch.capacity()];
  }

  @Override
  int fill(int mostRows) throws IOException {
    beginBatch();
    int size = 0;
    for (long bytes = 0; rowWaits && size < mostRows && bytes < FULL_BYTES; ) {
      if (regular.take(mostRows - size)) {
        placeRegular(size);
        bytes += readRegular(size, regular.rows());
        size += regular.rows();
        rowWaits = scanner.nextFamily();
      } else {
        bytes += wantsKey ? readKey(scanner.cell().row(), size) : 0;
        startMaps(size);
        bytes += readFamilies(size++);
      }
    }
    return size;
  }

  @Override
  public final @Nullable ByteView nextRow() {
    return rowWaits ? scanner.cell().row() : null;
  }

  /** Sends all the regular rows that were taken to the rows from this one on. */
  final void placeRegular(int firstRow) {
    for (int i = 0; i < regular.rows(); i++) {
      destinations[i] = firstRow + i;
    }
  }

  /** Reads the regular rows that have destinations, which are these, and returns their bytes. */
  final long readRegular(int firstRow, int count) {
    for (int i = 0; i < count && maps.length > 0; i++) {
      startMaps(firstRow + i);
    }
    return regularRows.decode(regular, destinations);
  }

  final void beginBatch() throws IOException {
    spares.forEach(ColumnVector::clear);
    rowWaits = rowWaits || scanner.nextFamily();
  }

  final void startMaps(int row) {
    for (ColumnVector map : maps) {
      map.startNested(row);
    }
  }

  /** Reads up to the first cell of the next row, and returns the bytes that this added. */
  final long readFamilies(int row) throws IOException {
    long bytes = 0;
    do {
      bytes += families[scanner.family()].read(scanner, row, Long.MAX_VALUE);
    } while (nextFamilyOfRow());
    return bytes;
  }

  /** Moves on from the end of a family; false if the row has ended too. */
  final boolean nextFamilyOfRow() throws IOException {
    rowWaits = scanner.nextFamily();
    return rowWaits && !scanner.startsRow();
  }

  final int readKey(ByteView key, int row) {
    return readKey(schema, key, vectors, row, misfits);
  }

  static int readKey(Schema schema, ByteView key, ColumnVector[] into, int row, Misfits misfits) {
    try {
      schema.key().decode(key, into, row);
    } catch (BadValueException e) {
      misfits.badKey(schema.badKey(key, e), key, row);
    }
    return key.length();
  }
}
