package io.cairn;

import io.cairn.api.Append;
import io.cairn.api.Check;
import io.cairn.api.Delete;
import io.cairn.api.Endpoint;
import io.cairn.api.Get;
import io.cairn.api.Increment;
import io.cairn.api.Mutation;
import io.cairn.api.Operation;
import io.cairn.api.Put;
import io.cairn.api.Query;
import io.cairn.api.Row;
import io.cairn.api.Rows;
import io.cairn.api.Scan;
import io.cairn.cell.ByteString;
import io.cairn.cell.KeyRange;
import io.cairn.schema.Schema;
import io.cairn.store.BufferedMutator;
import io.cairn.store.Counter;
import io.cairn.store.Store;
import io.cairn.table.TableDescriptor;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An open table: what a region server gives an HBase client, in this process. Threads may share it.
 *
 * <pre>{@code
 * try (Table staff = Cairn.open("/data/staff")) {
 *   staff.put(new Put("1001").add("info", "city", "Oslo"));
 *   String city = staff.get(new Get("1001")).text("info", "city");
 * }
 * }</pre>
 *
 * <p>Each call that writes is atomic: a reader sees all that it does to a row or none of it, and so
 * does a recovery. A request that is wrong in itself throws a {@link
 * io.cairn.error.UsageException}, and writes nothing. After an {@link IOException} a write may or
 * may not count.
 */
public final class Table implements Closeable {
  private final Store store;

  Table(Store store) {
    this.store = store;
  }

  /** The row, which is empty if it has none of the cells that are asked for. */
  public Row get(Get get) throws IOException {
    return store.reads().get(get, false);
  }

  /** The rows in the order of the gets, all as of one moment. No block is read twice. */
  public List<Row> get(List<Get> gets) throws IOException {
    return store.reads().getAll(gets, false);
  }

  /** Whether the get finds anything. A typed row that has nothing but its key counts. */
  public boolean exists(Get get) throws IOException {
    return !store.reads().get(get, takesAnyCell(get)).isEmpty();
  }

  /** Otherwise the cell that marks a typed row could pass for one that was asked for. */
  private static boolean takesAnyCell(Query<?> query) {
    return query.columns().isEmpty() && query.filter().isEmpty();
  }

  /** The rows that the scan finds, as they are now. Close the result. */
  public Rows<Row> scan(Scan scan) throws IOException {
    return store.reads().scan(scan, false, List.of());
  }

  /** The keys of the rows that a scan finds. A typed row that has nothing but its key counts. */
  public Rows<ByteString> keys(Scan scan) throws IOException {
    Rows<Row> rows = store.reads().scan(scan, takesAnyCell(scan), List.of());
    return new Rows<>() {
      @Override
      public @Nullable ByteString next() throws IOException {
        Row row = rows.next();
        return row == null ? null : row.key();
      }

      @Override
      public void close() {
        rows.close();
      }
    };
  }

  /** Runs an endpoint on each region in parallel. A limit or a page counts for each region. */
  public <R> R call(Scan scan, Endpoint<Row, R> endpoint) throws IOException {
    return store.reads().call(scan, false, List.of(), endpoint);
  }

  /** Writes the cells of one row. */
  public void put(Put put) throws IOException {
    mutate(List.of(put));
  }

  /** Writes all of the puts or none. */
  public void put(List<Put> puts) throws IOException {
    mutate(puts);
  }

  /** Deletes a row, or what the delete names of it. */
  public void delete(Delete delete) throws IOException {
    mutate(List.of(delete));
  }

  /** Returns the new values. */
  public Row increment(Increment increment) throws IOException {
    return batch(List.of(increment)).get(0);
  }

  /** Returns the new values. */
  public Row append(Append append) throws IOException {
    return batch(List.of(append)).get(0);
  }

  /** Applies mutations of any rows in their order: all of them or none. */
  public void mutate(List<? extends Mutation> mutations) throws IOException {
    store.writer().mutate(mutations);
  }

  /**
   * The same with gets among them, each of which sees the mutations before it.
   *
   * @return for each operation what its own method would, or else an empty row
   */
  public List<Row> batch(List<? extends Operation> operations) throws IOException {
    return operations.stream().allMatch(Get.class::isInstance)
        ? get(operations.stream().map(Get.class::cast).toList())
        : store.writer().batch(operations);
  }

  /** Applies the mutations if the check passes, with no other write in between. */
  public boolean checkAndMutate(Check check, Mutation... mutations) throws IOException {
    return checkAndMutate(check, List.of(mutations));
  }

  /** The same for a list. */
  public boolean checkAndMutate(Check check, List<? extends Mutation> mutations)
      throws IOException {
    return store.writer().checkAndMutate(check, mutations);
  }

  /** A writer that gathers mutations into batches. Close it before the table. */
  public BufferedMutator buffered() {
    return store.writer().buffered();
  }

  /** The rows of a table that has a schema. */
  public TypedTable typed() {
    return new TypedTable(store, null);
  }

  /** The cells as rows of a mapping; see {@link io.cairn.schema.Mappings}. */
  public TypedTable typed(Schema mapping) {
    return new TypedTable(store, mapping);
  }

  /** The table's families, schema and properties, as they are now. */
  public TableDescriptor descriptor() {
    return store.version().descriptor();
  }

  /** The key ranges of the regions, in order. */
  public List<KeyRange> regions() {
    return store.version().regions().ranges();
  }

  /** Sees what other processes have written, now and not within a second. */
  public void refresh() throws IOException {
    store.refresh();
  }

  /** Puts all that has been written so far into HFiles. */
  public void flush() throws IOException {
    store.writer().flush();
  }

  /** Runs the minor compactions that are due, and returns when they are done. */
  public void compact() throws IOException {
    store.writer().maintenance().minor();
  }

  /** Rewrites each region's files as one for each family, without what no read returns. */
  public void majorCompact() throws IOException {
    store.writer().maintenance().major();
  }

  /** Makes a key the first of a region. No data moves. */
  public void split(byte[] key) throws IOException {
    store.writer().maintenance().split(ByteString.wrap(key.clone()));
  }

  /** Joins the regions that hold two keys, in either order, and all between. No data moves. */
  public void mergeRegions(byte[] first, byte[] last) throws IOException {
    List<ByteString> keys = Stream.of(first, last).map(ByteString::wrap).sorted().toList();
    store.writer().maintenance().mergeRegions(KeyRange.closed(keys.get(0), keys.get(1)));
  }

  /** What has been counted since the table was opened. */
  public Map<Counter, Long> counters() {
    return store.counters();
  }

  /** Flushes, and lets the next writer in. */
  @Override
  public void close() throws IOException {
    store.close();
  }
}
