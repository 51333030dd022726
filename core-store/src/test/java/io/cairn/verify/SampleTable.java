package io.cairn.verify;

import io.cairn.Cairn;
import io.cairn.Table;
import io.cairn.api.Durability;
import io.cairn.cell.ByteString;
import io.cairn.cell.KeyRanges;
import io.cairn.cell.SplitPoints;
import io.cairn.hfile.HFileOptions;
import io.cairn.mirror.MirrorRefresh;
import io.cairn.plan.Workers;
import io.cairn.schema.Ddl;
import io.cairn.schema.Schema;
import io.cairn.store.StoreMemory;
import io.cairn.store.StoreOptions;
import io.cairn.table.Family;
import io.cairn.table.TableDescriptor;
import io.cairn.table.TableLog;
import io.cairn.upkeep.Indexing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.conf.Configuration;

/**
 * A small table with every kind of file: versions, HFiles with their indexes, a mirror, and a log
 * whose first segment is sealed and whose second is still open.
 *
 * @param ends where each record of the open segment ends
 */
record SampleTable(Path root, Path openSegment, List<Long> ends) {
  static final Configuration CONF = new Configuration(false);
  static final int ROWS = 30;

  /** A read uses no index in a region with fewer than half of these. */
  static final int INDEXED_ROWS = 2200;

  private static final int OPEN_RECORDS = 6;
  private static final Schema SCHEMA = Schema.of(Ddl.parse("k string, n int, s string"), "k");

  static StoreOptions options() {
    return StoreOptions.DEFAULT
        .withDurability(Durability.SYNC_WAL)
        .withMemory(new StoreMemory(64 << 20, 1 << 20));
  }

  static SampleTable write(Path folder, HFileOptions files, int rows) throws IOException {
    Path live = folder.resolve("live");
    Family family = Family.named("d").withOptions(files.withBlockSize(200));
    Cairn.create(
        live.toString(),
        CONF,
        TableDescriptor.of(SCHEMA, family),
        SplitPoints.of(List.of(ByteString.utf8(key(rows / 2)))));
    TableLog log = Cairn.table(live.toString(), CONF);
    Indexing.of(log, CONF).add(List.of("n"));
    try (Table table = Cairn.open(live.toString(), CONF, options())) {
      put(table, "first", rows, 1);
      table.flush();
      put(table, "second", rows, 3);
      table.typed().delete(key(4));
    }
    MirrorRefresh.run(log, KeyRanges.ALL, Workers.THREADS, CONF);
    try (Table table = Cairn.open(live.toString(), CONF, options().withLogBytes(8000))) {
      List<Long> ends = new ArrayList<>();
      for (int write = 0; ends.size() < OPEN_RECORDS; write++) {
        table.typed().put(Map.of("k", key(4 * write % ROWS), "s", "logged".repeat(write)));
        if (segments(live).size() > 1) {
          ends.add(Files.size(segments(live).get(1)));
        }
      }
      Path root = folder.resolve("table");
      copyAsIfKilled(live, root);
      return new SampleTable(root, segments(root).get(1), ends);
    }
  }

  static String key(int row) {
    return "row" + (10_000 + row);
  }

  private static void put(Table table, String text, int rows, int step) throws IOException {
    for (int row = 0; row < rows; row += step) {
      table.typed().put(Map.of("k", key(row), "n", row % 500, "s", text + row));
    }
  }

  private static List<Path> segments(Path root) throws IOException {
    TableLog log = Cairn.table(root.toString(), CONF);
    return log.latest().log().segments().stream()
        .map(segment -> Path.of(log.logs().fileOf(segment).toUri()))
        .toList();
  }

  private static void copyAsIfKilled(Path from, Path to) throws IOException {
    List<Path> needed = segments(from);
    FileUtils.copyDirectory(
        from.toFile(),
        to.toFile(),
        file -> !file.getParentFile().getName().equals("log") || needed.contains(file.toPath()));
  }

  /** The files whose path within the table matches. */
  List<Path> files(String pattern) throws IOException {
    try (Stream<Path> all = Files.walk(root)) {
      return all.filter(file -> root.relativize(file).toString().matches(pattern))
          .sorted()
          .toList();
    }
  }
}
