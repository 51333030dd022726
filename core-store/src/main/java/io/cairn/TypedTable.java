package io.cairn;

import io.cairn.api.Delete;
import io.cairn.api.Endpoint;
import io.cairn.api.Get;
import io.cairn.api.Mutation;
import io.cairn.api.Put;
import io.cairn.api.Row;
import io.cairn.api.Rows;
import io.cairn.api.Scan;
import io.cairn.api.Summary;
import io.cairn.api.TypedRow;
import io.cairn.api.TypedScan;
import io.cairn.api.Where;
import io.cairn.cell.KeyRange;
import io.cairn.error.Names;
import io.cairn.error.UsageException;
import io.cairn.index.Probe;
import io.cairn.plan.IndexSearch;
import io.cairn.schema.ColumnType;
import io.cairn.schema.Condition;
import io.cairn.schema.KeySelection;
import io.cairn.schema.Schema;
import io.cairn.store.Store;
import io.cairn.store.TypedRows;
import io.cairn.table.TableDescriptor;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An open table as typed rows, which are the rows that Spark and the loader see. {@link TypedRow}
 * lists the classes of values. Threads may share it.
 */
public final class TypedTable {
  private final Store store;
  private final @Nullable TypedRows mapped;
  private volatile @Nullable Own own;

  /** The rows of the table's own schema, which a commit may change. */
  private record Own(TableDescriptor descriptor, TypedRows rows) {}

  TypedTable(Store store, @Nullable Schema mapping) {
    this.store = store;
    this.mapped = mapping == null ? null : TypedRows.through(mapping);
    rows().schema().families().forEach(it -> store.version().descriptor().family(it.toUtf8()));
  }

  private TypedRows rows() {
    if (mapped != null) {
      return mapped;
    }
    TableDescriptor descriptor = store.version().descriptor();
    Own known = own;
    if (known == null || !known.descriptor().equals(descriptor)) {
      known = new Own(descriptor, TypedRows.of(descriptor));
      own = known;
    }
    return known.rows();
  }

  /** The mapping, or else the table's schema as it is now. */
  public Schema schema() {
    return rows().schema();
  }

  /** Writes the columns that the map names, and no others. Null clears one. */
  public void put(Map<String, ?> row) throws IOException {
    put(List.of(row));
  }

  /** Writes all of the rows or none. */
  public void put(List<? extends Map<String, ?>> rows) throws IOException {
    TypedRows typed = rows();
    List<Mutation> mutations = new ArrayList<>(rows.size());
    rows.forEach(row -> mutations.addAll(typed.mutations(row)));
    store.writer().mutate(mutations);
  }

  /** The row with these values in the key's columns. */
  public Optional<TypedRow> get(Object... key) throws IOException {
    return decode(store.reads().get(new Get(key(key)), true));
  }

  /** The rows for many keys, in the order of the keys. */
  public List<Optional<TypedRow>> getAll(List<? extends List<?>> keys) throws IOException {
    TypedRows rows = rows();
    return store
        .reads()
        .getAll(keys.stream().map(key -> new Get(rows.key(key))).toList(), true)
        .stream()
        .map(row -> Optional.ofNullable(rows.decode(row)))
        .toList();
  }

  /** Deletes the row with these values in the key's columns. */
  public void delete(Object... key) throws IOException {
    store.writer().mutate(List.of(new Delete(key(key))));
  }

  /** The rows that pass the scan's condition, as they are now. Close the result. */
  public Rows<TypedRow> scan(TypedScan scan) throws IOException {
    TypedRows rows = rows();
    Condition condition = scan.where().bind(rows.schema());
    TypedRows.Decoder decoder = rows.decoder(scan.columns(), condition);
    Scan cells = cellsFor(rows, condition, scan.isReversed());
    return decoder.decodeAll(
        store.reads().scan(cells, true, probesFor(rows, condition)), scan.limit());
  }

  /** Runs an endpoint on each region in parallel. A limit counts for each region. */
  public <R> R call(TypedScan scan, Endpoint<TypedRow, R> endpoint) throws IOException {
    TypedRows rows = rows();
    Condition condition = scan.where().bind(rows.schema());
    Endpoint<Row, R> decoding =
        new Endpoint<>() {
          @Override
          public R run(KeyRange region, Rows<Row> cells) throws IOException {
            TypedRows.Decoder decoder = rows.decoder(scan.columns(), condition);
            try (Rows<TypedRow> typed = decoder.decodeAll(cells, scan.limit())) {
              return endpoint.run(region, typed);
            }
          }

          @Override
          public R combine(R left, R right) {
            return endpoint.combine(left, right);
          }
        };
    Scan cells = cellsFor(rows, condition, scan.isReversed());
    return store.reads().call(cells, true, probesFor(rows, condition), decoding);
  }

  /** The number of rows that pass a condition, counted in parallel. */
  public long count(Where where) throws IOException {
    return call(TypedScan.where(where), Endpoint.count());
  }

  /** The count, sum, minimum, maximum and average of a column of numbers. NULL is left out. */
  public Summary summarize(String column, Where where) throws IOException {
    ColumnType type = schema().column(schema().indexOf(column)).type();
    if (!type.isNumber()) {
      throw new UsageException(
          "column " + Names.quote(column) + " holds no numbers: it is " + type);
    }
    TypedScan scan = TypedScan.where(where).select(column);
    return call(scan, Endpoint.summary(row -> (Number) row.values().get(0)));
  }

  /** The row key, for a raw get, increment or check. */
  public byte[] key(Object... values) {
    return rows().key(Arrays.asList(values));
  }

  /** What {@link #put} writes, for a batch, a check or an observer. */
  public List<Mutation> mutations(Map<String, ?> row) {
    return rows().mutations(row);
  }

  /** The typed form of what a raw read has returned. */
  public Optional<TypedRow> decode(Row row) {
    return Optional.ofNullable(rows().decode(row));
  }

  /** What a put writes, for an observer. The columns that it leaves alone are null. */
  public static TypedRow decode(Schema schema, Put put) {
    return TypedRows.through(schema).decode(put);
  }

  private List<Probe> probesFor(TypedRows rows, Condition condition) {
    return IndexSearch.probes(store.version().descriptor().families(), rows.schema(), condition);
  }

  private static Scan cellsFor(TypedRows rows, Condition condition, boolean reversed) {
    Scan cells = new Scan().within(KeySelection.of(rows.schema(), condition).ranges());
    return reversed ? cells.reversed() : cells;
  }
}
