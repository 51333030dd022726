package io.cairn.store;

import io.cairn.api.Rows;
import io.cairn.api.TypedRow;
import io.cairn.cell.ByteString;
import io.cairn.cell.KeyRange;
import io.cairn.cell.KeyRanges;
import io.cairn.hfile.ReadCounts;
import io.cairn.memstore.Memstore;
import io.cairn.plan.BatchReader;
import io.cairn.plan.Projection;
import io.cairn.plan.ScanPlan;
import io.cairn.plan.ScanSpec;
import io.cairn.plan.Source;
import io.cairn.schema.Column;
import io.cairn.schema.Condition;
import io.cairn.table.Family;
import io.cairn.table.TableDescriptor;
import io.cairn.table.TableLayout;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * The way past the block cache for the rest of a long typed scan: batches straight from the files,
 * as Spark reads them. That is twice as fast, but has to open the files, and knows no memstore.
 *
 * @param keys those of the whole scan, which goes forward
 * @param now the time against which it judges TTLs
 */
record Bypass(
    Views.Snapshot snapshot,
    KeyRanges keys,
    long now,
    TableLayout layout,
    Configuration conf,
    Status status,
    Counters counters) {
  /** A scan asks after each so many bytes of rows, beside which opening the files costs little. */
  static final int BYTES_BETWEEN_TRIES = 2 << 20;

  /** A smaller table is better kept in the cache, for the next scan. */
  private static final long LEAST_STORED_BYTES = 8 << 20;

  /** The rows after a key, or null if they are better read through the cache. */
  @Nullable Rows<TypedRow> rowsAfter(
      ByteString last, Projection shown, Condition condition, long limit) throws IOException {
    KeyRanges rest = keys.intersect(new KeyRange(last.successor(), ByteString.EMPTY));
    TableDescriptor table = snapshot.view.version().descriptor();
    if (rest.isEmpty()
        || !Objects.equals(table.schema(), shown.schema())
        || table.families().stream().anyMatch(Family::inMemory)
        || hasUnflushedRows(rest.span())) {
      return null;
    }
    List<Integer> read =
        Stream.concat(shown.positions().stream(), condition.columns().boxed()).distinct().toList();
    ScanPlan plan =
        ScanPlan.of(
            Source.of(layout, snapshot.view.version()),
            ScanSpec.all().withKeys(rest).withNow(now),
            new Projection(shown.schema(), read),
            condition);
    return plan.bytes() < LEAST_STORED_BYTES ? null : new Batches(plan, shown.columns(), limit);
  }

  private boolean hasUnflushedRows(KeyRange range) throws IOException {
    for (Memstore memstore : snapshot.view.memstores()) {
      if (memstore.rows(snapshot.readPoint, false).seek(range)) {
        return true;
      }
    }
    return false;
  }

  /** The columns that are shown come first in a batch. */
  private final class Batches implements Rows<TypedRow> {
    private final ReadCounts counts = new ReadCounts();
    private final BatchReader reader;
    private final List<Column> columns;
    private long left;
    private int row;
    private boolean closed;

    Batches(ScanPlan plan, List<Column> columns, long limit) {
      this.reader = plan.whole().openBatches(conf, counts);
      this.columns = columns;
      this.left = limit;
    }

    @Override
    public @Nullable TypedRow next() throws IOException {
      if (closed) {
        return null;
      }
      status.checkReadable();
      if (row == reader.batch().size()) {
        if (left == 0 || !reader.next(left)) {
          return null;
        }
        left -= reader.batch().size();
        row = 0;
      }
      @Nullable Object[] values = new Object[columns.size()];
      for (int i = 0; i < values.length; i++) {
        values[i] = reader.batch().vector(i).getObject(row);
      }
      row++;
      return TypedRows.rowOf(columns, values);
    }

    @Override
    public void close() {
      if (!closed) {
        closed = true;
        IOUtils.closeStream(reader);
        counters.add(Counter.BYTES_READ, counts.bytes());
      }
    }
  }
}
