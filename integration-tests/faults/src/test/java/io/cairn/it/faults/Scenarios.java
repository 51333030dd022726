package io.cairn.it.faults;

import static io.cairn.it.faults.Engines.cairn;
import static io.cairn.it.faults.Engines.sql;
import static io.cairn.it.faults.SampleTable.row;
import static io.cairn.it.faults.Scenario.Trait.CREATES_TABLE;
import static io.cairn.it.faults.Scenario.Trait.HIDES_OUTPUT;
import static io.cairn.it.faults.Scenario.Trait.ONE_COMMIT;
import static io.cairn.it.faults.Scenario.Trait.OUTLASTS_STALLS;
import static io.cairn.it.faults.Scenario.Trait.REPLACES_ROWS;
import static io.cairn.it.faults.Scenario.Trait.SLOW;
import static io.cairn.it.faults.Site.CONF;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.Cairn;
import io.cairn.cell.KeyRanges;
import io.cairn.fs.DurableFiles;
import io.cairn.mirror.MirrorRefresh;
import io.cairn.parquet.ParquetExport;
import io.cairn.plan.Workers;
import io.cairn.replica.Replicator;
import io.cairn.table.TableVersion;
import io.cairn.upkeep.Indexing;
import io.cairn.upkeep.Occasion;
import io.cairn.upkeep.Upkeep;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.hadoop.ParquetReader;
import org.apache.parquet.hadoop.example.GroupReadSupport;

/** Every job that writes. */
final class Scenarios {
  private static final String INPUT = "/rows.csv";
  private static final String REPLICA = "/backup/t";
  private static final String OUTPUT = "/exports/out";

  private Scenarios() {}

  static List<Scenario> all() {
    return Stream.of(store(), upkeep(), copies(), replicas(), loads())
        .flatMap(List::stream)
        .toList();
  }

  private static List<Scenario> store() {
    return List.of(
        Scenario.of("recovery", Site::writer),
        Scenario.of(
                "log",
                site -> put(site, 1, "a", "z"),
                site -> site.writer().typed().delete("a"),
                site -> put(site, 2, "b", "c", "d", "e", "v", "w", "x", "y"),
                site -> put(site, 3, "a", "z"),
                site -> site.writer().typed().delete("z"))
            .after(Scenarios::recover),
        Scenario.of(
                "flush",
                site -> put(site, 1, "a", "z"),
                site -> site.writer().flush(),
                site -> put(site, 2, "a", "b"),
                site -> {
                  site.writer();
                  site.closeWriter();
                })
            .after(Scenarios::recover)
            .until(site -> assertThat(site.log().latest().log().segments()).isEmpty()));
  }

  private static void put(Site site, int n, String... keys) throws IOException {
    site.writer().typed().put(Stream.of(keys).map(key -> row(key, n)).toList());
  }

  private static void recover(Site site) throws IOException {
    site.writer();
    site.closeWriter();
  }

  private static List<Scenario> upkeep() {
    return List.of(
        Scenario.of("compaction", Scenarios::compact).until(Scenarios::checkCompacted),
        Scenario.of("split", site -> upkeep(site).split(SampleTable.splits("f", "s")))
            .until(
                site ->
                    assertThat(site.log().latest().regions().keys())
                        .containsAll(SampleTable.splits("f", "s").keys())),
        Scenario.of("vacuum", site -> site.vacuum(Duration.ofMinutes(1), Duration.ZERO))
            .after(Scenarios::compact)
            .until(site -> assertThat(site.log().history()).hasSizeLessThan(4)),
        Scenario.of("index", site -> Indexing.of(site.log(), CONF).add(List.of("note")))
            .until(
                site ->
                    assertThat(Indexing.statusOf(site.log().latest()))
                        .hasSize(2)
                        .allMatch(index -> index.indexedFiles() == index.files())),
        Scenario.of("mirror", Scenarios::mirror)
            .after(Scenarios::recover)
            .until(site -> assertThat(mirror(site).written()).isEmpty()));
  }

  private static Upkeep upkeep(Site site) throws IOException {
    return Upkeep.of(site.log(), CONF);
  }

  private static void compact(Site site) throws IOException {
    upkeep(site).runDue(KeyRanges.ALL, Occasion.MAJOR);
  }

  private static void checkCompacted(Site site) throws IOException {
    TableVersion version = site.log().latest();
    assertThat(version.slices())
        .hasSize(version.regions().rangeCount() * version.descriptor().families().size());
  }

  private static MirrorRefresh.Summary mirror(Site site) throws IOException {
    return MirrorRefresh.run(site.log(), KeyRanges.ALL, Workers.THREADS, CONF);
  }

  private static List<Scenario> copies() {
    Scenario.Step exportAndChange =
        site -> {
          export(site, true);
          put(site, 7, "a", "b");
          site.closeWriter();
        };
    return List.of(
        Scenario.of("export", site -> export(site, false)).showing(Scenarios::exported),
        Scenario.of("export-overwrite", site -> export(site, false))
            .after(exportAndChange)
            .showing(Scenarios::exported)
            .with(HIDES_OUTPUT),
        Scenario.of("export-incremental", site -> export(site, true))
            .after(exportAndChange)
            .showing(Scenarios::exported)
            .with(HIDES_OUTPUT),
        Scenario.of(
                "export-hfiles",
                site ->
                    cairn(
                        "export", site.table(), site.uri(OUTPUT), "--format=hfiles", "--overwrite"))
            .showing(site -> site.cells(OUTPUT))
            .with(SLOW));
  }

  private static void export(Site site, boolean incremental) throws IOException {
    ParquetExport.of(Cairn.source(site.table(), CONF))
        .withReplace(!incremental)
        .withIncremental(incremental)
        .writeTo(new Path(site.uri(OUTPUT)), CONF);
  }

  /** What any reader of Parquet finds in the folder. */
  private static List<String> exported(Site site) throws IOException {
    List<String> rows = new ArrayList<>();
    Path folder = new Path(site.uri(OUTPUT));
    if (site.fs().exists(folder)) {
      try (ParquetReader<Group> reader =
          ParquetReader.builder(new GroupReadSupport(), folder).withConf(CONF).build()) {
        for (Group row = reader.read(); row != null; row = reader.read()) {
          rows.add(row.toString().replace('\n', ' '));
        }
      }
    }
    return rows.stream().sorted().toList();
  }

  private static List<Scenario> replicas() {
    Scenario.Reading replica = site -> site.cells(REPLICA);
    Scenario.Step sound =
        site -> assertThat(Cairn.verify(site.uri(REPLICA), CONF).damage()).isEmpty();
    return List.of(
        Scenario.of("replicate", Scenarios::replicate).showing(replica).until(sound),
        Scenario.of("replicate-changes", Scenarios::replicate)
            .after(
                site -> {
                  replicate(site);
                  put(site, 7, "a", "b");
                  site.writer().majorCompact();
                  site.vacuum(Duration.ofMinutes(1), null);
                  put(site, 8, "b", "c");
                })
            .showing(replica)
            .until(sound));
  }

  private static void replicate(Site site) throws IOException {
    try (Replicator copy = Replicator.open(site.log(), Cairn.table(site.uri(REPLICA), CONF))) {
      copy.catchUp();
    }
  }

  private static List<Scenario> loads() {
    return List.of(
        Scenario.of(
                "import-new",
                site -> load(site, "--key=id", "--schema=" + SampleTable.DDL, "--splits=m"))
            .after(Scenarios::writeInput)
            .with(SLOW, ONE_COMMIT, CREATES_TABLE),
        Scenario.of(
                "import-and-compact",
                site -> load(site, "--compaction-min-files=2", "--compaction-max-files=2"))
            .after(Scenarios::writeInput)
            .with(SLOW, ONE_COMMIT, OUTLASTS_STALLS),
        Scenario.of("import-overwrite", site -> load(site, "--overwrite"))
            .after(Scenarios::writeInput)
            .with(SLOW, ONE_COMMIT, REPLACES_ROWS),
        Scenario.of(
                "spark-write",
                site -> sql(site.table(), "INSERT INTO $t VALUES ('a', -1, 'x'), ('zz', -2, NULL)"))
            .with(SLOW, ONE_COMMIT, OUTLASTS_STALLS),
        Scenario.of(
                "merge",
                site ->
                    sql(
                        site.table(),
                        """
                        MERGE INTO $t t
                        USING (
                          SELECT * FROM VALUES ('a', 1), ('b', 0), ('d', 0), ('e', 3), ('zz', 2) s(id, n)) s
                        ON t.id = s.id
                        WHEN MATCHED AND s.n = 0 THEN DELETE
                        WHEN MATCHED THEN UPDATE SET n = s.n, note = 'merged'
                        WHEN NOT MATCHED AND s.n > 0 THEN
                          INSERT (id, n, note) VALUES (s.id, s.n, 'merged')
                        """))
            .with(SLOW, ONE_COMMIT));
  }

  private static void writeInput(Site site) throws IOException {
    try (OutputStream out = DurableFiles.create(site.fs(), new Path(site.uri(INPUT)))) {
      out.write("id,n,note\nzz,-2,\na,-1,x\n".getBytes(UTF_8));
    }
  }

  private static void load(Site site, String... options) throws IOException {
    cairn(
        Stream.concat(Stream.of("import", site.uri(INPUT), site.table()), Stream.of(options))
            .toArray());
  }
}
