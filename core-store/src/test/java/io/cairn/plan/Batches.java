package io.cairn.plan;

import static io.cairn.table.TestTable.CONF;

import io.cairn.schema.ColumnBatch;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** Reads splits the way an executor does: after they have been serialized. */
public final class Batches {
  private Batches() {}

  /** Each row's values, with spaces between them. */
  public static List<String> rows(List<ScanSplit> splits) throws IOException {
    List<String> rows = new ArrayList<>();
    for (ScanSplit split : splits) {
      try (BatchReader reader = shipped(split).openBatches(CONF)) {
        while (reader.next()) {
          for (int row = 0; row < reader.batch().size(); row++) {
            rows.add(format(reader.batch(), row));
          }
        }
      }
    }
    return rows;
  }

  public static List<String> rows(Source source, Projection projection) throws IOException {
    return rows(ScanPlan.of(source, ScanSpec.all(), projection).splits(CONF, 2));
  }

  private static String format(ColumnBatch batch, int row) {
    StringJoiner values = new StringJoiner(" ");
    for (int column = 0; column < batch.columnCount(); column++) {
      values.add(String.valueOf(batch.vector(column).getObject(row)));
    }
    return values.toString();
  }

  private static ScanSplit shipped(ScanSplit split) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(split);
    }
    try (var in = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray()))) {
      return (ScanSplit) in.readObject();
    } catch (ClassNotFoundException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }
}
