package io.cairn.hbase;

import io.cairn.cell.ByteView;
import io.cairn.cell.CellCursor;
import io.cairn.error.Names;
import io.cairn.error.UsageException;
import io.cairn.plan.Projection;
import io.cairn.plan.ScanSplit;
import io.cairn.plan.Workers;
import io.cairn.schema.ColumnBatch;
import io.cairn.schema.ColumnVector;
import io.cairn.schema.Schema;
import io.cairn.write.RowEncoder;
import io.cairn.write.RowSink;
import io.cairn.write.TypedWrite;
import java.io.IOException;
import java.io.Serializable;

/**
 * Finds the rows of a source that have markers and no visible cell, and packs their deletion under
 * the keys of a mapping.
 *
 * @param stored how the source's keys are read: its own schema, or else the mapping
 */
record DeletedRows(Schema stored, TypedWrite write) implements Serializable {
  private static final int PROGRESS_MASK = 0xFFF;

  DeletedRows {
    for (int position : write.schema().key().columns()) {
      String name = write.schema().column(position).name();
      if (!stored.column(stored.indexOf(name)).isKey()) {
        throw new UsageException(
            ("with delete-markers the mapping's key must be made of the table's: a deleted row has"
                    + " no value left for the column %s")
                .formatted(Names.quote(name)));
      }
    }
  }

  void read(ScanSplit split, RowSink sink, Workers.Attempt attempt) throws IOException {
    Schema mapping = write.schema();
    ColumnBatch key = new ColumnBatch(Projection.of(mapping).types(), 1);
    ColumnVector[] vectors = vectorsInto(key);
    RowEncoder encoder = new RowEncoder(write);
    try (CellCursor markers = split.openMarkers(attempt.conf());
        CellCursor visible = split.openStoredCells(attempt.conf())) {
      boolean more = true;
      boolean started = false;
      for (int count = 0; markers.next(); count++) {
        if ((count & PROGRESS_MASK) == 0) {
          attempt.proceed();
        }
        if (!markers.startsRow()) {
          continue;
        }
        ByteView row = markers.cell().row();
        while (more && (!started || visible.cell().row().compare(row) < 0)) {
          started = true;
          more = visible.next();
        }
        if (!more || !visible.cell().row().contentEquals(row)) {
          decode(row, vectors);
          sink.accept(encoder.encodeDeletion(key, 0));
        }
      }
    }
  }

  /** A vector for each stored column: the batch's, where the mapping has that column. */
  private ColumnVector[] vectorsInto(ColumnBatch batch) {
    ColumnVector[] vectors =
        stored.columns().stream()
            .map(column -> new ColumnVector(column.type(), 1))
            .toArray(ColumnVector[]::new);
    for (int position : write.schema().key().columns()) {
      vectors[stored.indexOf(write.schema().column(position).name())] = batch.vector(position);
    }
    return vectors;
  }

  private void decode(ByteView row, ColumnVector[] vectors) {
    for (ColumnVector vector : vectors) {
      vector.clear();
    }
    stored.decodeKey(row, vectors, 0);
  }
}
