package io.cairn.store;

import static io.cairn.store.Tables.await;
import static io.cairn.store.Tables.bytes;
import static io.cairn.store.Tables.count;
import static io.cairn.store.Tables.put;
import static io.cairn.store.Tables.quick;
import static io.cairn.store.Tables.show;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairn.Cairn;
import io.cairn.Table;
import io.cairn.api.Append;
import io.cairn.api.Delete;
import io.cairn.api.Durability;
import io.cairn.api.Get;
import io.cairn.api.Put;
import io.cairn.plan.Source;
import io.cairn.table.Commit;
import io.cairn.table.CommitConflictException;
import io.cairn.table.Family;
import io.cairn.table.TableDescriptor;
import io.cairn.table.TableLog;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The embedded writer beside other writers and readers of its table. */
class SharingTest {
  @TempDir java.nio.file.Path folder;
  private String path;
  private TableLog log;
  private BulkWrites bulk;
  private Table table;

  @BeforeEach
  void open() throws IOException {
    path = Tables.create(folder);
    log = Cairn.table(path, Tables.CONF);
    bulk = new BulkWrites(log);
    table = Tables.open(path, quick().withLease(Duration.ofSeconds(1)));
  }

  @AfterEach
  void close() throws IOException {
    table.close();
  }

  @Test
  void aSecondWriterIsRefusedWhileTheFirstLives() throws IOException {
    assertThatThrownBy(() -> Tables.open(path)).isInstanceOf(TableBusyException.class);
    table.put(put("r", "1"));
    table.close();
    table = Tables.open(path);
    assertThat(show(table)).containsExactly("r{f:q=1}");
  }

  @ParameterizedTest
  @EnumSource(Durability.class)
  void aWriterThatHasBeenTakenOverAcknowledgesNothing(Durability level) throws IOException {
    table.put(put("before", "1"));
    Files.delete(java.nio.file.Path.of(log.logs().leaseOf(log.latest().log().writer()).toUri()));
    try (Table successor = Tables.open(path)) {
      assertThatThrownBy(() -> table.put(put("after", "2").durability(level)))
          .isInstanceOf(FencedException.class)
          .hasMessageContaining("taken over");
      assertThatThrownBy(() -> table.get(new Get("before"))).isInstanceOf(FencedException.class);
      table.close();
      successor.put(put("next", "3"));
      assertThat(show(successor)).containsExactly("before{f:q=1}", "next{f:q=3}");
    }
  }

  @Test
  void loadsAndEmbeddedWritesWinInTheOrderOfTheirEnds() throws IOException {
    Commit slow = bulk.load("r", "loaded");
    for (int i = 0; i < 30; i++) {
      table.mutate(List.of(put("r", "x"), new Delete("r")));
    }
    log.commit(slow);
    table.refresh();
    assertThat(show(table)).containsExactly("r{f:q=loaded}");
    table.flush();
    assertThat(show(table)).containsExactly("r{f:q=loaded}");
    log.commit(bulk.load("r", "again"));
    table.append(new Append("r").add("f", "q", "+"));
    assertThat(show(table)).containsExactly("r{f:q=again+}");
  }

  @Test
  void aLoadBecomesVisibleWithoutARefresh() throws IOException {
    log.commit(bulk.load("r", "loaded"));
    await(() -> count(table, Counter.FILES) == 1);
    assertThat(show(table)).containsExactly("r{f:q=loaded}");
  }

  @Test
  void aStatementConflictsOnlyWithLaterWritesToItsRows() throws IOException {
    table.put(put("a", "seen"));
    Commit unharmed = bulk.statement("a");
    table.put(put("other", "x"));
    table.flush();
    log.commit(unharmed);
    for (Durability level : List.of(Durability.SYNC_WAL, Durability.SKIP_WAL)) {
      Commit harmed = bulk.statement("b");
      table.put(put("b", "unseen").durability(level));
      if (level == Durability.SYNC_WAL) {
        assertThatThrownBy(() -> log.commit(harmed)).hasMessageContaining("changed row 'b'");
      }
      table.close();
      table = Tables.open(path);
      assertThatThrownBy(() -> log.commit(harmed)).isInstanceOf(CommitConflictException.class);
    }
    assertThat(show(table)).containsExactly("a{f:q=merged}", "b{f:q=unseen}", "other{f:q=x}");
  }

  @Test
  void aTruncationRetiresTheLogAndTheWriterGoesOn() throws IOException {
    table.put(put("old", "1"));
    log.commit(Commit.truncate(log.latest().descriptor()));
    assertThat(Tables.cellsOf(Cairn.source(path, Tables.CONF))).isEmpty();
    table.put(put("new", "2"));
    assertThat(Tables.cellsOf(Cairn.source(path, Tables.CONF))).hasSize(1);
    table.close();
    table = Tables.open(path);
    assertThat(show(table)).containsExactly("new{f:q=2}");
  }

  @Test
  void aFamilyThatIsAddedMeanwhileTakesWrites() throws IOException {
    table.put(put("r", "1"));
    TableDescriptor wider =
        new TableDescriptor(null, List.of(Family.named("f"), Family.named("e")));
    log.commit(Commit.alter(log.latest(), wider));
    table.refresh();
    for (int i = 0; i < 100; i++) {
      table.put(new Put("r").add("e", bytes("q"), i, bytes("v" + i)));
    }
    assertThat(Tables.cellsOf(Cairn.source(path, Tables.CONF))).hasSize(2);
    table.flush();
    assertThat(show(table)).containsExactly("r{e:q=v99 f:q=1}");
  }

  @Test
  void aSourceKeepsItsMomentAndTimeTravelSeesOnlyFiles() throws IOException {
    table.put(put("a", "1"));
    Source pinned = Cairn.source(path, Tables.CONF);
    table.put(put("b", "2"));
    assertThat(Tables.cellsOf(Cairn.source(path, Tables.CONF, log.latest().number()))).isEmpty();
    assertThat(Tables.cellsOf(Cairn.source(path, Tables.CONF))).hasSize(2);
    table.close();
    assertThat(Tables.cellsOf(pinned)).hasSize(1);
  }

  @Test
  void aDroppedTableStaysDropped() throws IOException {
    table.put(put("a", "1"));
    log.drop();
    assertThatThrownBy(() -> table.put(put("b", "2"))).hasMessageContaining("has been dropped");
    table.close();
    assertThat(java.nio.file.Path.of(path)).doesNotExist();
  }

  @Test
  void writesThatWaitInABufferMeetAFamilyThatIsAddedMeanwhile() throws IOException {
    try (BufferedMutator buffer = table.buffered()) {
      buffer.delete(new Delete("r"));
      TableDescriptor wider =
          new TableDescriptor(null, List.of(Family.named("f"), Family.named("e")));
      log.commit(Commit.alter(log.latest(), wider));
      table.refresh();
      table.put(new Put("r").add("e", "q", "1").add("f", "q", "1"));
      buffer.put(new Put("s").add("e", "q", "2"));
    }
    assertThat(show(table)).containsExactly("s{e:q=2}");
  }
}
