package io.cairn.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.Cairn;
import io.cairn.Table;
import io.cairn.api.Durability;
import io.cairn.api.Put;
import io.cairn.api.Row;
import io.cairn.api.Scan;
import io.cairn.cell.CellCursor;
import io.cairn.cell.SplitPoints;
import io.cairn.fs.Pauses;
import io.cairn.plan.ScanPlan;
import io.cairn.plan.ScanSpec;
import io.cairn.plan.ScanSplit;
import io.cairn.plan.Source;
import io.cairn.table.Family;
import io.cairn.table.TableDescriptor;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;

/** Short ways to make tables and to look at them. */
final class Tables {
  static final Configuration CONF = new Configuration(false);

  /** No sync, and memory that no other test shares. */
  static StoreOptions quick() {
    return StoreOptions.DEFAULT
        .withDurability(Durability.SYNC_WAL)
        .withMemory(new StoreMemory(64 << 20, 16 << 20));
  }

  private Tables() {}

  static String create(java.nio.file.Path folder, Family... families) throws IOException {
    return create(folder, Map.of(), families);
  }

  static String create(
      java.nio.file.Path folder, Map<String, String> properties, Family... families)
      throws IOException {
    String path = folder.resolve("t").toString();
    List<Family> all = families.length == 0 ? List.of(Family.named("f")) : List.of(families);
    Cairn.create(
        path, CONF, new TableDescriptor(null, all, List.of(), properties), SplitPoints.NONE);
    return path;
  }

  static Table open(String path) throws IOException {
    return open(path, quick());
  }

  static Table open(String path, StoreOptions options) throws IOException {
    return Cairn.open(path, CONF, options);
  }

  static byte[] bytes(String text) {
    return text.getBytes(UTF_8);
  }

  static Put put(String row, String value) {
    return new Put(row).add("f", "q", value);
  }

  /** Each row as {@code key{f:q=value ...}}. */
  static List<String> show(Table table, Scan scan) throws IOException {
    return table.scan(scan).stream().map(Tables::show).toList();
  }

  static List<String> show(Table table) throws IOException {
    return show(table, new Scan());
  }

  static String show(Row row) {
    return row.cells().stream()
        .map(cell -> cell.family() + ":" + cell.qualifier() + "=" + cell.value())
        .collect(Collectors.joining(" ", row.key() + "{", "}"));
  }

  /** The lines of all versions, as a reader in another process gets them. */
  static List<String> cellsOf(Source source) throws IOException {
    ScanSpec all = ScanSpec.all().withVersions(ScanSpec.ALL_VERSIONS);
    List<String> lines = new ArrayList<>();
    for (ScanSplit split : ScanPlan.of(source, all).splitsOfSize(CONF, 2048)) {
      try (CellCursor cells = split.openCells(CONF)) {
        while (cells.next()) {
          lines.add(cells.cell().toString());
        }
      }
    }
    return lines;
  }

  /** What is on disk now, as it would be left if the writer's process died. */
  static String crashCopy(String path, java.nio.file.Path to) throws IOException {
    java.nio.file.Path from = java.nio.file.Path.of(path);
    try (Stream<java.nio.file.Path> files = Files.walk(from)) {
      for (java.nio.file.Path file :
          files.filter(it -> !it.toString().endsWith(".lease")).toList()) {
        Files.copy(file, to.resolve(from.relativize(file).toString()));
      }
    }
    return to.toString();
  }

  static void await(BooleanSupplier condition) throws IOException {
    for (int waited = 0; !condition.getAsBoolean(); waited++) {
      assertThat(waited).as("steps of waiting").isLessThan(4000);
      Pauses.sleep(Duration.ofMillis(5));
    }
  }

  static long count(Table table, Counter counter) {
    return table.counters().get(counter);
  }
}
