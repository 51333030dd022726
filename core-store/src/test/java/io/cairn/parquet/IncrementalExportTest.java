package io.cairn.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairn.Cairn;
import io.cairn.Table;
import io.cairn.api.Delete;
import io.cairn.api.Put;
import io.cairn.cell.SplitPoints;
import io.cairn.plan.Projection;
import io.cairn.plan.ScanSpec;
import io.cairn.plan.Source;
import io.cairn.scan.Retention;
import io.cairn.table.Commit;
import io.cairn.table.Family;
import io.cairn.table.TableDescriptor;
import io.cairn.table.TableVersion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class IncrementalExportTest extends ExportTest {
  private static final String MAPPING = "mapping=id STRING :key, v STRING d:v";

  private Source fourRegions(String value) throws IOException {
    Stream<Put> puts = Stream.of("a", "b", "c", "d").map(row -> new Put(row, "v", 1, value));
    return table(null, splits("b", "c", "d"), puts);
  }

  /** Updates the folder, checks it against a full export, and tells how many files it wrote. */
  private int update(ParquetExport export) throws IOException, SQLException {
    ParquetExport.Summary summary = write(export.withIncremental(true), out);
    Path full = folder.resolve("full");
    assertThat(summary.rows()).isEqualTo(write(export.withReplace(true), full).rows());
    assertThat(lines(ALL, out)).isEqualTo(lines(ALL, full));
    assertThat(names(out)).hasSize(summary.files());
    return summary.files() - summary.keptFiles();
  }

  private int update(String... settings) throws IOException, SQLException {
    return update(settings(source(), settings));
  }

  @Test
  void onlyTheRangesWhoseFilesChangedAreRewritten() throws IOException, SQLException {
    fourRegions("old");
    assertThat(update()).isEqualTo(4);
    List<String> before = names(out);
    assertThat(update()).isZero();

    add(new Put("b2", "v", 2, "new"), Put.deletion("d", 2));

    assertThat(update()).isEqualTo(2);
    assertThat(names(out))
        .filteredOn(before::contains)
        .containsExactly(before.get(0), before.get(2));
    assertThat(update(settings(Cairn.source(folder + "/table", CONF, 1)))).isEqualTo(2);
    assertThat(names(folder)).containsExactly("full", "out put", "table");
  }

  @Test
  void anyOtherSettingOrSchemaRewritesTheFiles() throws IOException, SQLException {
    fourRegions("1");
    for (String setting :
        List.of(
            "layout=rows",
            "layout=cells",
            "columns=d:v",
            "columns=d:w",
            "min-timestamp=1",
            "compression=zstd",
            MAPPING,
            "mapping=id STRING :key, v INT d:v#s",
            "mapping=id STRING :key, v INT d:w#s",
            "mapping=id BINARY :key, v INT d:w#s")) {
      assertThat(update(setting)).as(setting).isEqualTo(4);
      assertThat(write(settings(source(), setting, "incremental"), out).keptFiles()).isEqualTo(4);
    }
  }

  @Test
  void aKeyRangeRewritesOnlyTheFilesThatItCuts() throws IOException, SQLException {
    fourRegions("v");
    update();

    assertThat(update("stop=c2")).isOne();
  }

  @Test
  void aRangeIsRewrittenOnceACellOfItHasExpired() throws IOException, SQLException {
    Family brief = FAMILIES.get(0).withRetention(Retention.DEFAULT.withTtlSeconds(10));
    Source table =
        commit(
            new TableDescriptor(null, List.of(brief)),
            splits("b"),
            Stream.of(
                new Put("a1", "v", 1000, "x"),
                new Put("a2", "v", 50_000, "x"),
                new Put("b", "v", 90_000, "x")));

    List<Integer> written = new ArrayList<>();
    for (long now : List.of(11_000, 11_001, 60_000, 60_001, 100_001, 900_000, 5000)) {
      written.add(
          update(ParquetExport.of(table).withScan(ScanSpec.all().withNow(now), Projection.CELLS)));
    }

    assertThat(written).containsExactly(2, 1, 0, 1, 1, 0, 2);
  }

  @Test
  void unflushedWritesRewriteTheirRangesOnce() throws IOException, SQLException {
    fourRegions("old");
    update();

    try (Table table = Cairn.open(folder + "/table")) {
      table.put(new io.cairn.api.Put("b").add("d", "v", "logged"));
      assertThat(update()).isOne();
      assertThat(lines(ALL, out)).anyMatch(line -> line.endsWith("|logged"));

      table.delete(new Delete("d"));
      assertThat(update()).isOne();
      assertThat(update()).isZero();
    }
    assertThat(update()).isEqualTo(2);
  }

  @Test
  void aCellsOwnTtlCountsToo() throws IOException, SQLException {
    fourRegions("old");
    try (Table table = Cairn.open(folder + "/table")) {
      table.put(new io.cairn.api.Put("c").add("d", "w", "brief").ttl(Duration.ofHours(1)));
    }
    assertThat(update()).isEqualTo(4);
    ParquetExport export = ParquetExport.of(source());
    ScanSpec spec = export.selection().spec();

    assertThat(update(export.withScan(spec.withNow(spec.now() + 60_000), Projection.CELLS)))
        .isZero();
    assertThat(update(export.withScan(spec.withNow(spec.now() + 4_000_000), Projection.CELLS)))
        .isOne();
  }

  @Test
  void aFamilysNewRetentionRewritesTheFiles() throws IOException, SQLException {
    fourRegions("old");
    add(new Put("a", "v", 2, "new"));
    update();

    List<Family> families =
        FAMILIES.stream().map(family -> family.withRetention(Retention.DEFAULT)).toList();
    log().commit(Commit.alter(log().latest(), new TableDescriptor(null, families)));

    assertThat(update()).isEqualTo(4);
    assertThat(lines(ALL, out)).hasSize(4);
  }

  @Test
  void keptFilesCountTowardsTheLimitOfBadRecords() throws IOException {
    Source table = fourRegions("not a number");
    String mapping = "mapping=id STRING :key, v INT d:v#s";
    export(table, mapping, "incremental", "max-bad-records=4");

    assertThat(export(table, mapping, "incremental", "max-bad-records=4").badRecords())
        .isEqualTo(4);
    assertThatThrownBy(() -> export(table, mapping, "incremental", "max-bad-records=3"))
        .hasMessageContaining("more bad records than the 3");
    assertThat(names(out)).hasSize(4);
  }

  @Test
  void aFolderWithOtherFilesIsLeftAloneUnlessItIsOverwritten() throws IOException {
    Source table = fourRegions("v");
    export(table, "incremental");
    Files.writeString(out.resolve("_SUCCESS"), "");
    assertThat(export(table, "incremental").keptFiles()).isEqualTo(4);

    for (String name : List.of("notes.txt", "part-00009.parquet")) {
      Path stranger = Files.writeString(out.resolve(name), "precious");
      assertThatThrownBy(() -> export(table, "incremental"))
          .hasMessageContainingAll(name, "overwrite");
      Files.delete(stranger);
    }
    Files.delete(out.resolve("part-00001.parquet"));
    assertThat(export(table, "incremental").keptFiles()).isEqualTo(3);
    assertThat(export(table, "incremental", "overwrite").keptFiles()).isZero();
  }

  @Test
  void aRandomHistoryAlwaysGivesTheRowsOfAFullExportInOrder() throws IOException, SQLException {
    Random random = new Random(7);
    fourRegions("v");
    export(source());
    for (int round = 2; round < 12; round++) {
      String prefix = "" + (char) ('a' + random.nextInt(4)) + random.nextInt(3);
      List<Put> puts = new ArrayList<>();
      for (int i = random.nextInt(6000); i >= 0; i--) {
        puts.add(
            random.nextInt(9) == 0
                ? Put.deletion(prefix + i, round)
                : new Put(prefix + i, "v", round, "" + random.nextLong()));
      }
      TableVersion table = log().latest();
      SplitPoints regions = table.regions().union(round % 3 == 0 ? splits(prefix + 5) : splits());
      commit(table.descriptor(), regions, puts.stream());

      update(MAPPING, "file-size=20k");
    }
  }

  @Test
  void namesKeepTheirOrderHoweverOftenTheFirstFileGrows() {
    List<PartName> names = PartName.assign(Arrays.asList(null, null));
    int renamings = 0;
    for (int round = 0; round < 20; round++) {
      List<PartName> present = new ArrayList<>(Arrays.asList(null, null));
      present.addAll(names.subList(1, names.size()));
      names = PartName.assign(present);

      assertThat(names.stream().map(name -> name.fileName("-0123abcd")).toList())
          .isSorted()
          .doesNotHaveDuplicates()
          .allMatch(name -> PartName.parse(name).isPresent());
      renamings += names.get(2).compareTo(present.get(2)) == 0 ? 0 : 1;
    }
    assertThat(renamings).isEqualTo(5);
  }
}
