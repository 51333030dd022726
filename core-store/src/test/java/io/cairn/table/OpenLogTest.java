package io.cairn.table;

import static io.cairn.table.TestTable.CELLS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairn.cell.KeyRanges;
import io.cairn.upkeep.Vacuum;
import io.cairn.upkeep.Versions;
import java.io.IOException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FilterFileSystem;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A log that stays open while others commit, vacuum and drop. */
class OpenLogTest {
  private interface Stall {
    void pass() throws IOException;
  }

  private final List<String> reads = new ArrayList<>();
  private Stall beforeCreating = () -> {};
  private TestTable others;
  private TableLog open;

  @BeforeEach
  void makeTable(@TempDir java.nio.file.Path folder) throws IOException {
    others = new TestTable(folder.resolve("t"));
    open = new TableLog(new Watched(), others.log.layout().root(), InstantSource.system());
  }

  private final class Watched extends FilterFileSystem {
    Watched() {
      super(others.log.fs());
    }

    @Override
    public FileStatus getFileStatus(Path path) throws IOException {
      reads.add("stat");
      return super.getFileStatus(path);
    }

    @Override
    public FSDataInputStream open(Path path, int buffer) throws IOException {
      reads.add("open");
      return super.open(path, buffer);
    }

    @Override
    public FileStatus[] listStatus(Path path) throws IOException {
      reads.add("list " + path.getName());
      return super.listStatus(path);
    }

    @Override
    public FSDataOutputStream create(Path path, boolean overwrite) throws IOException {
      Stall once = beforeCreating;
      beforeCreating = () -> {};
      once.pass();
      return super.create(path, overwrite);
    }
  }

  private void commitAndVacuum(int commits) throws IOException {
    for (int i = 0; i < commits; i++) {
      others.append(CELLS);
    }
    others.now = System.currentTimeMillis() + 60_000;
    new Vacuum(others.log, Duration.ZERO, null).run();
  }

  @Test
  void aQuietTableCostsOneStatAndOpeningListsNoVersions() throws IOException {
    others.append(CELLS);
    TableVersion version = open.latest();
    assertThat(reads).contains("list head").doesNotContain("list versions");

    reads.clear();
    assertThat(open.isNewest(version)).isTrue();
    assertThat(reads).containsExactly("stat");

    TableVersion next = others.append(CELLS);
    assertThat(open.isNewest(version)).isFalse();
    assertThat(open.latest()).isEqualTo(next);
    assertThat(reads).noneMatch(read -> read.startsWith("list"));
  }

  @Test
  void freedNumbersAreNotTakenForAQuietTable() throws IOException {
    others.append(CELLS);
    TableVersion version = open.latest();
    commitAndVacuum(20);

    assertThat(others.versionFile(2)).doesNotExist();
    assertThat(open.isNewest(version)).isFalse();
    assertThat(open.latest().number()).isEqualTo(22);
  }

  @Test
  void anotherTableWithAsManyVersionsIsNotTakenForThisOne() throws IOException {
    others.append(CELLS);
    TableVersion version = open.latest();
    others.log.drop();
    TableVersion other = others.append(CELLS);

    assertThat(open.isNewest(version)).isFalse();
    assertThat(open.latest()).isEqualTo(other);
  }

  @Test
  void aTableWithoutMarksStillOpens() throws IOException {
    TableVersion version = others.append(CELLS);
    others.log.fs().delete(others.log.layout().head(), true);

    assertThat(open.isNewest(version)).isTrue();
    assertThat(open.commit(Commit.append(CELLS)).number()).isEqualTo(2);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aStalledCommitterCannotWinAFreedNumber(boolean followsATaggedVersion) throws IOException {
    NewFile file = others.file("r/a@1=stalled");
    if (followsATaggedVersion) {
      others.append(CELLS);
    }
    beforeCreating =
        () -> {
          others.append(CELLS);
          if (followsATaggedVersion) {
            new Versions(others.log).tag("kept", "1");
          }
          commitAndVacuum(20);
        };

    TableVersion committed = open.commit(Commit.append(CELLS).add(List.of(file)));

    assertThat(committed.number()).isGreaterThan(20);
    assertThat(others.log.latest()).isEqualTo(committed);
    assertThat(others.scan()).isEqualTo("r/a@1=stalled");
    assertThat(others.versionFile(followsATaggedVersion ? 2 : 1)).doesNotExist();
  }

  @Test
  void aStalledCommitterDoesNotBringADroppedTableBack() throws IOException {
    TableVersion read = others.append(CELLS);
    beforeCreating = others.log::drop;

    assertThatThrownBy(() -> open.commit(Commit.append(CELLS).basedOn(read, KeyRanges.NONE)))
        .hasMessageContaining("was dropped");
    assertThat(others.log.exists()).isFalse();
  }
}
