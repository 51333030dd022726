package io.cairn.plan;

import io.cairn.cell.ByteString;
import io.cairn.cell.ByteView;
import io.cairn.error.CairnException;
import io.cairn.error.Names;
import io.cairn.scan.MergingScanner;
import io.cairn.schema.BadValueException;
import io.cairn.schema.Column;
import io.cairn.schema.ColumnVector;
import io.cairn.schema.Schema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** One batch row for each row that has any visible cell, whether or not a column wants it. */
final class RowBatchReader extends BatchReader {
  private final Schema schema;
  private final FamilyColumns[] families;
  private final ColumnVector[] maps;

  // By schema position. If any key column is wanted, the others are decoded into spare vectors.
  private final ColumnVector[] vectors;
  private final List<ColumnVector> spares = new ArrayList<>();
  private final boolean wantsKey;

  // Whether the scanner stands at the first cell of a row that the last batch had no room for.
  private boolean rowWaits;

  /** The families are those of the scanner's stores. */
  RowBatchReader(
      MergingScanner scanner,
      Schema schema,
      Projection projection,
      List<ByteString> families,
      boolean hasPresence) {
    super(scanner, projection);
    this.schema = schema;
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
            .map(family -> new FamilyColumns(schema, family, vectors, hasPresence))
            .toArray(FamilyColumns[]::new);
  }

  @Override
  int fill() throws IOException {
    spares.forEach(ColumnVector::clear);
    rowWaits = rowWaits || scanner.nextFamily();
    int size = 0;
    long bytes = 0;
    while (rowWaits && size < batch.capacity() && bytes < FULL_BYTES) {
      bytes += readRow(size++);
    }
    return size;
  }

  /** Reads up to the first cell of the next row, and returns the bytes that this added. */
  private long readRow(int row) throws IOException {
    long bytes = wantsKey ? readKey(scanner.cell().row(), row) : 0;
    for (ColumnVector map : maps) {
      map.startNested(row);
    }
    do {
      bytes += families[scanner.family()].read(scanner, row);
      rowWaits = scanner.nextFamily();
    } while (rowWaits && !scanner.startsRow());
    return bytes;
  }

  private int readKey(ByteView key, int row) {
    try {
      schema.key().decode(key, vectors, row);
    } catch (BadValueException e) {
      throw new CairnException(
          "row %s does not fit the key (%s): %s"
              .formatted(Names.quote(key.toString()), schema.keyText(), e.getMessage()));
    }
    return key.length();
  }
}
