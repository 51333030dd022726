package io.cairn.table;

import static io.cairn.table.TestTable.CELLS;
import static io.cairn.table.TestTable.CONF;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.cairn.Cairn;
import io.cairn.cell.BinaryText;
import io.cairn.cell.SplitPoints;
import io.cairn.error.UsageException;
import io.cairn.hfile.BloomType;
import io.cairn.hfile.Compression;
import io.cairn.hfile.HFileOptions;
import io.cairn.plan.ScanSpec;
import io.cairn.scan.Retention;
import io.cairn.schema.Mappings;
import io.cairn.schema.Schema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TableLogTest {
  private static final SplitPoints REGIONS =
      SplitPoints.of(List.of(BinaryText.parse("\\x00\"\\x5Cx41"), BinaryText.parse("m\\xFF")));

  private Path folder;
  private TestTable table;
  private TableLog log;

  @BeforeEach
  void makeTable(@TempDir Path temporary) throws IOException {
    folder = temporary.resolve("a table: 100% [new]*");
    table = new TestTable(folder);
    log = table.log;
  }

  @Test
  void oneCommitCreatesATableWithItsRegionsAndData() throws IOException {
    Family family =
        new Family(
            "d",
            HFileOptions.DEFAULT
                .withCompression(Compression.ZSTD)
                .withBloom(BloomType.ROWPREFIX_FIXED_LENGTH, 3),
            new Retention(3, 1, 60, Retention.KeepDeleted.TTL));
    Schema schema =
        Schema.parse(
            "`a b` string, t timestamp, 价 decimal(30,2) family é",
            "bucket(5, `a b`), `a b`, t desc");
    TableDescriptor descriptor = TableDescriptor.of(schema, family);
    assertThat(log.find()).isEmpty();

    TableVersion committed =
        log.commit(
            Commit.append(descriptor)
                .regions(REGIONS)
                .add(List.of(table.file("\\x00/é:a@1=x \\xFF/é:a@2=y", "b", "a")))
                .anchored());

    assertThat(log.latest()).isEqualTo(committed);
    assertThat(committed.number()).isEqualTo(1);
    assertThat(committed.descriptor()).isEqualTo(descriptor);
    assertThat(committed.regions()).isEqualTo(REGIONS);
  }

  @Test
  void everyVersionReadsBackAcrossCheckpoints() throws IOException {
    List<TableVersion> versions = new ArrayList<>();
    for (int i = 1; i <= 40; i++) {
      table.now += 10;
      Commit commit = i == 21 ? Commit.overwrite(CELLS) : Commit.append(CELLS);
      commit.add(List.of(table.file("r/a@1=" + i)));
      versions.add(log.commit(i == 5 ? commit.regions(REGIONS) : commit));
    }

    for (TableVersion version : versions) {
      Instant time = version.commit().time();
      assertThat(log.version(version.number())).isEqualTo(version);
      assertThat(log.versionAt(time)).isEqualTo(version);
      assertThat(log.versionAt(time.plusMillis(9))).isEqualTo(version);
    }
    assertThat(log.latest().slices()).hasSize(20);
    assertThat(log.latest().regions()).isEqualTo(REGIONS);
    assertThat(Files.size(table.versionFile(33))).isLessThan(Files.size(table.versionFile(32)) / 4);
    String path = folder.toString();
    assertThat(TestTable.scan(Cairn.source(path, CONF), ScanSpec.all())).isEqualTo("r/a@1=40");
    assertThat(TestTable.scan(Cairn.source(path, CONF, 7), ScanSpec.all())).isEqualTo("r/a@1=7");
    assertThat(Cairn.source(path, CONF, Instant.ofEpochMilli(1035)).version())
        .isEqualTo(versions.get(2));
  }

  @Test
  void historyAscendsEvenIfTheClockStepsBack() throws IOException {
    log.commit(Commit.create(CELLS));
    table.now = 5;
    table.append(CELLS, table.file("a/a@1=x a/b@1=x"), table.file("b/a@1=x c/a@1=x"));
    log.commit(Commit.overwrite(CELLS));

    assertThat(log.history())
        .extracting(CommitInfo::operation, c -> c.time().toEpochMilli(), CommitInfo::addedRows)
        .containsExactly(
            tuple("create", 1000L, 0L), tuple("append", 1001L, 3L), tuple("overwrite", 1002L, 0L));
    assertThat(table.scan()).isEmpty();
  }

  @Test
  void aVersionThatNeverWasIsAnError() throws IOException {
    assertThatThrownBy(log::latest).hasMessage("there is no table at " + folder);
    log.commit(Commit.create(CELLS));

    assertThatThrownBy(() -> log.version(2)).hasMessageContaining("versions 1 to 1");
    assertThatThrownBy(() -> log.version(0)).hasMessageContaining("no version 0");
    assertThatThrownBy(() -> log.versionAt(Instant.EPOCH)).hasMessageContaining("did not exist");
  }

  @Test
  void aFolderWithOtherThingsIsLeftAlone() throws IOException {
    Path thesis = Files.writeString(Files.createDirectories(folder).resolve("thesis.tex"), "x");

    for (Path taken : List.of(folder, thesis)) {
      assertThatThrownBy(() -> new TestTable(taken).log.commit(Commit.overwrite(CELLS)))
          .hasMessageContainingAll(taken.toString(), "neither a table nor an empty folder");
    }
    assertThat(folder.toFile().list()).containsExactly("thesis.tex");
    assertThat(thesis).hasContent("x");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", ".", "..", "../x", "a/b", "a\\b", "a:b", "a\n", "recovered.edits"})
  void aFamilyNameCannotLeaveTheTable(String name) {
    assertThatThrownBy(() -> Family.named(name))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining("cannot name a family");
  }

  @Test
  void aDescriptorMustHoldItsSchema() {
    Schema schema = Schema.parse("k string, v int family extra", "k");

    assertThatThrownBy(() -> new TableDescriptor(schema, CELLS.families()))
        .hasMessageContaining("unknown family 'extra'");
    assertThatThrownBy(() -> new TableDescriptor(null, List.of()))
        .isInstanceOf(UsageException.class);
    assertThatThrownBy(() -> TableDescriptor.of(Mappings.parse("k INT :key, v INT d:v")))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining("mapping");
  }
}
