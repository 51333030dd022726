package io.cairn.it.benchmark.store;

import io.cairn.Cairn;
import io.cairn.Table;
import io.cairn.api.Durability;
import io.cairn.api.Get;
import io.cairn.api.Put;
import io.cairn.api.Row;
import io.cairn.api.Rows;
import io.cairn.api.Scan;
import io.cairn.cell.ByteView;
import io.cairn.cell.FlatCursor;
import io.cairn.store.StoreMemory;
import io.cairn.store.StoreOptions;
import io.cairn.table.Family;
import io.cairn.table.TableDescriptor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/** A table of one region and one family, with the settings that a new table has. */
final class CairnStore implements RowStore {
  private final Table table;

  /** With the memory that a table has by default. */
  CairnStore(Path folder) throws IOException {
    this(folder, StoreOptions.DEFAULT.withDurability(Durability.SYNC_WAL));
  }

  CairnStore(Path folder, long cacheBytes, boolean fsync) throws IOException {
    this(
        folder,
        StoreOptions.DEFAULT
            .withDurability(fsync ? Durability.FSYNC_WAL : Durability.SYNC_WAL)
            .withMemory(new StoreMemory(RegionStore.MEMSTORE_BYTES, cacheBytes)));
  }

  private CairnStore(Path folder, StoreOptions options) throws IOException {
    if (!Files.exists(folder)) {
      Cairn.create(
          folder.toString(), new TableDescriptor(null, List.of(Family.named(Call.FAMILY))));
    }
    table = Cairn.open(folder.toString(), new Configuration(), options);
  }

  @Override
  public void put(List<Call> batch) throws IOException {
    List<Put> puts = new ArrayList<>(batch.size());
    for (Call call : batch) {
      Put put = new Put(call.key);
      for (int column = 0; column < call.values.length; column++) {
        put.add(Call.FAMILY, Call.QUALIFIERS[column], call.values[column]);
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
