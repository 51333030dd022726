package io.cairn.it.benchmark.store;

import io.cairn.Cairn;
import io.cairn.Table;
import io.cairn.api.Delete;
import io.cairn.api.Durability;
import io.cairn.api.Get;
import io.cairn.api.Increment;
import io.cairn.api.Put;
import io.cairn.api.Row;
import io.cairn.api.Rows;
import io.cairn.api.Scan;
import io.cairn.cell.ByteView;
import io.cairn.cell.FlatCursor;
import io.cairn.cell.SplitPoints;
import io.cairn.scan.Retention;
import io.cairn.store.StoreMemory;
import io.cairn.store.StoreOptions;
import io.cairn.table.Family;
import io.cairn.table.TableDescriptor;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;

/** A table of one region, with the settings that a new table has. */
class CairnStore implements RowStore {
  final Table table;
  private final String firstFamily;

  CairnStore(Setup setup) throws IOException {
    this(setup, new StoreMemory(RegionStore.MEMSTORE_BYTES, setup.cacheBytes()));
  }

  CairnStore(Setup setup, StoreMemory memory) throws IOException {
    Configuration conf = new Configuration();
    if (Cairn.findSource(setup.location(), conf).isEmpty()) {
      Retention kept = Retention.DEFAULT.withVersions(setup.usage().versions());
      TableDescriptor descriptor =
          new TableDescriptor(
              setup.usage() == Trial.Usage.TYPED ? setup.schema() : null,
              setup.families().stream()
                  .map(name -> Family.named(name).withRetention(kept))
                  .toList(),
              List.of(),
              Map.of("auto-compact", String.valueOf(setup.usage().compacts())));
      Cairn.create(setup.location(), conf, descriptor, SplitPoints.NONE);
    }
    Durability level = setup.fsync() ? Durability.FSYNC_WAL : Durability.SYNC_WAL;
    table =
        Cairn.open(
            setup.location(), conf, StoreOptions.DEFAULT.withDurability(level).withMemory(memory));
    firstFamily = setup.families().get(0);
  }

  @Override
  public void delete(List<Entry> batch) throws IOException {
    table.mutate(batch.stream().map(entry -> new Delete(entry.key)).toList());
  }

  @Override
  public long increment(byte[] key) throws IOException {
    return table
        .increment(new Increment(key).add(firstFamily, Setup.COUNTER, 1))
        .counter(firstFamily, Setup.COUNTER);
  }

  @Override
  public void put(List<Entry> batch) throws IOException {
    List<Put> puts = new ArrayList<>(batch.size());
    for (Entry entry : batch) {
      Put put = new Put(entry.key);
      for (int column = 0; column < entry.values.length; column++) {
        Field field = entry.fields[column];
        put.add(field.family, field.qualifier, entry.values[column]);
      }
      puts.add(put);
    }
    table.put(puts);
  }

  @Override
  public void get(byte[] key, Sink sink) throws IOException {
    showValues(table.get(new Get(key)).cursor(), sink);
  }

  @Override
  public void scan(byte[] start, int rows, Sink sink) throws IOException {
    try (Rows<Row> found = table.scan(new Scan().startAt(start).limit(rows))) {
      for (Row row = found.next(); row != null; row = found.next()) {
        FlatCursor cells = row.cursor();
        show(cells.cell().row(), sink);
        showValues(cells, sink);
      }
    }
  }

  private static void showValues(FlatCursor cells, Sink sink) {
    while (cells.next()) {
      show(cells.cell().value(), sink);
    }
  }

  private static void show(ByteView bytes, Sink sink) {
    sink.accept(bytes.array(), bytes.offset(), bytes.length());
  }

  @Override
  public void flush() throws IOException {
    table.flush();
  }

  @Override
  public void compact() throws IOException {
    table.majorCompact();
  }

  @Override
  public void close() throws IOException {
    table.close();
  }
}
