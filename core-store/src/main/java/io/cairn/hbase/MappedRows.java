package io.cairn.hbase;

import io.cairn.cell.ByteString;
import io.cairn.error.CairnException;
import io.cairn.error.Names;
import io.cairn.plan.BatchReader;
import io.cairn.plan.ScanSplit;
import io.cairn.plan.Workers;
import io.cairn.schema.BadValueException;
import io.cairn.schema.ColumnBatch;
import io.cairn.schema.ValueText;
import io.cairn.write.PackedRow;
import io.cairn.write.RowEncoder;
import io.cairn.write.RowSink;
import io.cairn.write.TypedWrite;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** Reads the rows of a source, and packs them in the bytes of a mapping. */
record MappedRows(
    TypedWrite write, @Nullable DeletedRows deleted, long timestamp, String description)
    implements Serializable {
  /** Hands over the rows of a split, of which the plan has the mapping's columns. */
  void read(ScanSplit split, RowSink sink, Workers.Attempt attempt) throws IOException {
    RowEncoder encoder = new RowEncoder(write);
    try (BatchReader rows = split.openBatches(attempt.conf())) {
      while (rows.next()) {
        attempt.proceed();
        for (int row = 0; row < rows.batch().size(); row++) {
          sink.accept(encode(encoder, rows.batch(), row));
        }
      }
    }
    if (deleted != null) {
      deleted.read(split, sink, attempt);
    }
  }

  Optional<ByteString> firstKey(ScanSplit split, Configuration conf) throws IOException {
    try (BatchReader rows = split.openBatches(conf)) {
      return rows.next(1)
          ? Optional.of(encode(new RowEncoder(write), rows.batch(), 0).key().copy())
          : Optional.empty();
    }
  }

  private PackedRow encode(RowEncoder encoder, ColumnBatch batch, int row) {
    try {
      PackedRow packed = encoder.encode(batch, row, timestamp, 0);
      // Markers alone would load, but the row would be gone.
      RowEncoder.requireCell(packed.hasCells());
      return packed;
    } catch (BadValueException e) {
      List<String> key =
          write.schema().key().columns().stream()
              .map(column -> ValueText.format(batch.vector(column), row))
              .toList();
      throw new CairnException(
          "row %s of %s: %s"
              .formatted(Names.quote(String.join(", ", key)), description, e.getMessage()),
          e);
    }
  }
}
