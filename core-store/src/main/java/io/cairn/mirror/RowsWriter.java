package io.cairn.mirror;

import io.cairn.cell.ByteView;
import io.cairn.hfile.Compression;
import io.cairn.parquet.BatchFileWriter;
import io.cairn.plan.BatchReader;
import io.cairn.plan.Projection;
import io.cairn.schema.Column;
import io.cairn.schema.ColumnBatch;
import io.cairn.schema.ColumnType;
import io.cairn.schema.ColumnVector;
import io.cairn.schema.Schema;
import io.cairn.schema.Vectors;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Writes the Parquet file of a part, in pages and row groups that suit Spark's reader. */
final class RowsWriter implements Closeable {
  /** Small groups let statistics skip more, and a key range waste less. */
  static final int GROUP_ROWS = 1 << 17;

  private static final long GROUP_BYTES = 64L << 20;

  /** The reader allocates a buffer for every page, which a single batch does not repay. */
  private static final int PAGE_BATCHES = 4;

  private final Schema schema;
  private final BatchFileWriter file;
  private final int capacity;
  private final KeyColumns keys;
  private final List<ColumnVector> page = new ArrayList<>();
  private int pageRows;

  /** The caller closes {@code out}. */
  RowsWriter(OutputStream out, Schema schema) throws IOException {
    this.schema = schema;
    this.file =
        new BatchFileWriter(
            out,
            schema.columns(),
            new BatchFileWriter.Options(Compression.SNAPPY, GROUP_BYTES, Set.of()));
    this.capacity = PAGE_BATCHES * BatchReader.capacityFor(input(schema).positions().size());
    this.keys = new KeyColumns(schema, capacity);
    for (int at = 0; at < schema.size(); at++) {
      Column column = schema.column(at);
      page.add(column.isKey() ? keys.vector(at) : new ColumnVector(column.type(), capacity));
    }
  }

  /** What batches must hold: the row key as it is stored, and then the columns outside it. */
  static Projection input(Schema schema) {
    int longest = schema.columns().stream().mapToInt(one -> one.name().length()).max().orElse(0);
    String unusedName = "k".repeat(longest + 1);
    List<Column> columns = new ArrayList<>(List.of(Column.of(unusedName, ColumnType.BINARY)));
    schema.columns().stream().filter(column -> !column.isKey()).forEach(columns::add);
    return Projection.of(Schema.of(columns, unusedName));
  }

  static ByteView keyOf(ColumnBatch batch, int row) {
    return batch.vector(0).getBytes(row);
  }

  void add(ColumnBatch batch) throws IOException {
    if (pageRows + batch.size() > capacity
        || BatchFileWriter.bytesOf(page, pageRows) >= BatchReader.FULL_BYTES) {
      endPage();
    }
    for (int row = 0; row < batch.size(); row++) {
      keys.decode(keyOf(batch, row), pageRows + row);
    }
    for (int at = 0, read = 1; at < schema.size(); at++) {
      if (!schema.column(at).isKey()) {
        copy(batch.vector(read++), batch.size(), page.get(at));
      }
    }
    pageRows += batch.size();
  }

  private void copy(ColumnVector from, int rows, ColumnVector to) {
    for (int row = 0; row < rows; row++) {
      Vectors.copy(from, row, to, pageRows + row);
    }
  }

  private void endPage() throws IOException {
    file.write(page, pageRows);

    if (file.groupRows() >= GROUP_ROWS) {
      file.endRowGroup();
    }
    page.forEach(ColumnVector::clear);
    pageRows = 0;
  }

  void finish() throws IOException {
    if (pageRows > 0) {
      endPage();
    }
    file.finish(Map.of());
  }

  @Override
  public void close() {
    file.close();
  }
}
