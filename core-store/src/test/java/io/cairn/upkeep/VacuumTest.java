package io.cairn.upkeep;

import static io.cairn.table.TestTable.CELLS;
import static io.cairn.table.TestTable.CONF;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairn.Cairn;
import io.cairn.cell.KeyRanges;
import io.cairn.plan.ScanSpec;
import io.cairn.table.Commit;
import io.cairn.table.CommitConflictException;
import io.cairn.table.CommitInfo;
import io.cairn.table.Job;
import io.cairn.table.NewFile;
import io.cairn.table.TableLog;
import io.cairn.table.TableVersion;
import io.cairn.table.TestTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VacuumTest {
  private static final long DAY = Duration.ofDays(1).toMillis();

  @TempDir Path folder;
  private TestTable table;
  private TableLog log;
  private Versions versions;

  @BeforeEach
  void makeTable() throws IOException {
    table = new TestTable(folder);
    table.now = System.currentTimeMillis();
    log = table.log;
    versions = new Versions(log);
  }

  private NewFile overwrite(String value) throws IOException {
    NewFile file = table.file("r/a@1=" + value);
    log.commit(Commit.overwrite(CELLS).add(List.of(file)));
    return file;
  }

  private Vacuumed vacuumAll() throws IOException {
    table.now += 1000;
    return new Vacuum(log, Duration.ZERO, null).run();
  }

  private String read(String version) throws IOException {
    return TestTable.scan(Cairn.source(folder.toString(), CONF, version), ScanSpec.all());
  }

  private List<Path> files() throws IOException {
    try (Stream<Path> all = Files.walk(folder)) {
      return all.filter(Files::isRegularFile).sorted().toList();
    }
  }

  private static Path aged(Path file, long days) throws IOException {
    return Files.setLastModifiedTime(
        file, FileTime.fromMillis(System.currentTimeMillis() - days * DAY));
  }

  @Test
  void aVersionIsKeptForAWeekAfterItWasTheNewest() throws IOException {
    NewFile first = overwrite("1");
    table.now += 30 * DAY;
    NewFile second = overwrite("2");
    table.now += 2 * DAY;
    overwrite("3");
    table.now += 4 * DAY;
    assertThat(new Vacuum(log).run().paths()).isEmpty();
    assertThat(log.latest().number()).isEqualTo(3);

    table.now += 2 * DAY;
    List<Path> before = files();
    Vacuumed planned = new Vacuum(log).dryRun();
    assertThat(files()).isEqualTo(before);
    assertThat(new Vacuum(log).run()).isEqualTo(planned);

    assertThat(planned.bytes()).isEqualTo(first.summary().length());
    assertThat(table.dataFile(first)).doesNotExist();
    assertThat(table.dataFile(second)).exists();
    assertThat(read("2")).isEqualTo("r/a@1=2");
    assertThat(log.history())
        .extracting(CommitInfo::operation)
        .containsExactly("overwrite", "overwrite", "vacuum");
    assertThatThrownBy(() -> read("1")).hasMessageContaining("vacuum has removed it");
    assertThatThrownBy(() -> log.versionAt(Instant.EPOCH))
        .hasMessageContaining("oldest that it keeps");
  }

  @Test
  void aSecondRunFindsNothingToDo() throws IOException {
    overwrite("1");
    overwrite("2");
    vacuumAll();

    assertThat(vacuumAll().paths()).isEmpty();
    assertThat(log.latest().number()).isEqualTo(3);
  }

  @Test
  void aTaggedVersionOutlivesAllAroundItAndCanBeRestored() throws IOException {
    overwrite("1");
    NewFile kept = table.file("s/a@1=2");
    table.append(CELLS, kept);
    versions.tag("audit", null);
    NewFile between = overwrite("3");
    overwrite("4");
    vacuumAll();

    assertThat(table.versionFile(2)).doesNotExist();
    assertThat(table.dataFile(between)).doesNotExist();
    assertThat(read("audit")).isEqualTo("r/a@1=1 s/a@1=2").isEqualTo(read("2"));
    assertThat(log.history()).extracting(CommitInfo::version).containsExactly(2L, 5L, 6L);
    assertThatThrownBy(() -> versions.tag("late", "4")).hasMessageContaining("vacuum has removed");

    versions.restore("audit");
    versions.untag("audit");
    vacuumAll();
    assertThat(table.scan()).isEqualTo("r/a@1=1 s/a@1=2");

    overwrite("5");
    vacuumAll();
    assertThat(table.dataFile(kept)).doesNotExist();
    assertThat(files()).as("a data file, two versions and a mark").hasSize(4);
  }

  @Test
  void aTagIsNeverMovedAndNeverLooksLikeANumber() throws IOException {
    overwrite("1");
    versions.tag("audit", null);
    versions.tag("audit", "1");

    assertThat(log.latest().number()).isEqualTo(2);
    assertThatThrownBy(() -> versions.tag("audit", null))
        .hasMessageContaining("stands for version 1");
    assertThatThrownBy(() -> versions.tag("2026", null)).hasMessageContaining("cannot name a tag");
    assertThatThrownBy(() -> read("audi")).hasMessageContaining("did you mean 'audit'");
  }

  @Test
  void aRestoreConflictsWithAStatementAndLosesToAVacuum() throws IOException {
    overwrite("1");
    overwrite("2");
    TableVersion read = log.latest();
    Commit late = Commit.restore(read);
    versions.restore("1");
    assertThatThrownBy(() -> log.commit(Commit.append(CELLS).basedOn(read, KeyRanges.ALL)))
        .hasMessageContaining("version 3 (restore)");

    vacuumAll();
    assertThatThrownBy(() -> log.commit(late)).hasMessageContaining("vacuum has removed it");
    assertThat(table.scan()).isEqualTo("r/a@1=1");
  }

  @Test
  void aRunningJobKeepsItsFilesAndTheVersionThatItReadsHoweverOld() throws IOException {
    NewFile input = overwrite("1");
    Job job = Job.in(log.layout(), 1);
    job.begin(log.fs());
    Path scratch = Path.of(job.folder().toUri());
    aged(scratch.resolve("reads-1"), 30);
    NewFile early = table.file("s/a@1=x");
    aged(table.dataFile(early), 29);
    Files.writeString(scratch.resolve("spool"), "still at work");
    Path orphan = aged(table.dataFile(table.file("t/a@1=x")), 31);
    overwrite("2");

    vacuumAll();

    assertThat(orphan).doesNotExist();
    assertThat(table.dataFile(input)).exists();
    log.commit(Commit.append(CELLS).add(List.of(early)).by(job));
    assertThat(table.scan()).isEqualTo("r/a@1=2 s/a@1=x");
  }

  @Test
  void anAbandonedJobCanNoLongerCommitEvenIfItsFilesAreStillThere() throws IOException {
    overwrite("1");
    Job job = Job.in(log.layout(), 1);
    job.begin(log.fs());
    Path scratch = Path.of(job.folder().toUri());
    aged(scratch.resolve("reads-1"), 8);
    NewFile file = table.file("s/a@1=x");
    byte[] bytes = Files.readAllBytes(aged(table.dataFile(file), 8));
    NewFile young = table.file("t/a@1=x");

    new Vacuum(log).run();

    assertThat(scratch).doesNotExist();
    assertThat(table.dataFile(file)).doesNotExist();
    aged(Files.write(table.dataFile(file), bytes), 9);
    for (Commit commit :
        List.of(Commit.append(CELLS).by(job), Commit.append(CELLS).add(List.of(file)))) {
      assertThatThrownBy(() -> log.commit(commit))
          .isInstanceOf(CommitConflictException.class)
          .hasMessageContaining("seemed abandoned");
    }
    table.append(CELLS, young);
    assertThat(table.scan()).isEqualTo("r/a@1=1 t/a@1=x");
  }

  @Test
  void aCompactionKeepsItsInputsThoughARivalHasReplacedThem() throws IOException {
    NewFile input = overwrite("1");
    Meanwhile rival =
        new Meanwhile(
            () -> {
              overwrite("2");
              vacuumAll();
              assertThat(table.dataFile(input)).exists();
            });

    Upkeep.of(log, CONF).on(rival).runDue(KeyRanges.ALL, Occasion.MAJOR);

    vacuumAll();
    assertThat(table.scan()).isEqualTo("r/a@1=2");
    assertThat(folder.resolve("data/d").toFile().list()).hasSize(1);
  }

  @Test
  void onlyWhatIsCairnsIsDeleted() throws IOException {
    overwrite("1");
    String hex = "0".repeat(32);
    for (String name :
        List.of(
            hex,
            "data/" + hex,
            "data/d/notes.txt",
            "data/d/" + hex + "/" + hex,
            "_cairn/jobs/mine/x",
            "_cairn/rejects/x/y",
            "_cairn/log/x.log",
            "_cairn/versions/x")) {
      Files.createDirectories(folder.resolve(name).getParent());
      aged(Files.writeString(folder.resolve(name), "mine"), 100);
    }
    List<Path> before = files();
    table.now += 100 * DAY;

    new Vacuum(log, Duration.ZERO, Duration.ZERO).run();

    assertThat(files()).isEqualTo(before);
  }
}
