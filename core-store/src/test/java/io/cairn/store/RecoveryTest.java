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
import io.cairn.api.Mutation;
import io.cairn.api.Put;
import io.cairn.api.Scan;
import io.cairn.cell.KeyRanges;
import io.cairn.error.CorruptFileException;
import io.cairn.fs.FileIds;
import io.cairn.log.Segment;
import io.cairn.upkeep.Occasion;
import io.cairn.upkeep.Upkeep;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RecoveryTest {
  @TempDir java.nio.file.Path folder;

  private String crashAfter(Mutation... mutations) throws IOException {
    String path = Tables.create(folder);
    try (Table table = Tables.open(path)) {
      for (Mutation mutation : mutations) {
        table.mutate(List.of(mutation));
      }
      return Tables.crashCopy(path, folder.resolve("copy"));
    }
  }

  private static java.nio.file.Path logOf(String path) throws IOException {
    Segment segment = Cairn.table(path, Tables.CONF).latest().log().segments().get(0);
    return java.nio.file.Path.of(path, "_cairn", "log", segment.name());
  }

  private static List<String> reopen(String path) throws IOException {
    try (Table table = Tables.open(path)) {
      return show(table);
    }
  }

  @Test
  void eachLevelKeepsItsPromise() throws IOException {
    String copy =
        crashAfter(
            put("async", "1").durability(Durability.ASYNC_WAL),
            put("skip", "2").durability(Durability.SKIP_WAL),
            put("sync", "3").durability(Durability.SYNC_WAL),
            put("fsync", "4").durability(Durability.FSYNC_WAL));
    assertThat(reopen(copy)).containsExactly("async{f:q=1}", "fsync{f:q=4}", "sync{f:q=3}");
    assertThat(reopen(folder.resolve("t").toString())).hasSize(4);
  }

  @Test
  void anAsyncWriteReachesTheLogByItself() throws IOException {
    String path = Tables.create(folder);
    StoreOptions options = quick().withLease(Duration.ofMillis(200));
    try (Table table = Tables.open(path, options);
        Table reader = Cairn.openReadOnly(path, Tables.CONF, options)) {
      table.put(put("r", "x").durability(Durability.ASYNC_WAL));
      await(() -> count(reader, Counter.REPLAYED_ROWS) == 1);
      assertThat(show(reader)).containsExactly("r{f:q=x}");
      assertThatThrownBy(() -> reader.put(put("r", "y"))).hasMessageContaining("only for reading");
    }
  }

  @Test
  void aTornTailIsDroppedWhereverItEnds() throws IOException {
    String copy = crashAfter(put("a", "1"), put("b", "2"));
    byte[] whole = Files.readAllBytes(logOf(copy));
    for (int length = 0; length <= whole.length; length++) {
      for (int zeros : List.of(0, 600)) {
        Files.write(logOf(copy), Arrays.copyOf(Arrays.copyOf(whole, length), length + zeros));
        assertThat(Tables.cellsOf(Cairn.source(copy, Tables.CONF)))
            .hasSize(2 * length / whole.length);
      }
    }
    Files.write(logOf(copy), Arrays.copyOf(whole, whole.length - 1));
    assertThat(reopen(copy)).containsExactly("a{f:q=1}");
  }

  @Test
  void damageBeforeTheTailIsReportedAndNothingIsChanged() throws IOException {
    String copy = crashAfter(put("a", "1"), put("b", "2"), put("c", "3"));
    byte[] whole = Files.readAllBytes(logOf(copy));
    String message = logOf(copy) + " is damaged: the record at offset " + whole.length / 3;
    for (int at = whole.length / 3; at < whole.length / 3 * 2; at++) {
      whole[at] ^= 0x10;
      Files.write(logOf(copy), whole);
      assertThatThrownBy(() -> Cairn.source(copy, Tables.CONF))
          .isInstanceOf(CorruptFileException.class)
          .hasMessageContaining(message);
      whole[at] ^= 0x10;
    }
    assertThatThrownBy(() -> Tables.open(copy)).hasMessageContaining(message);
    Files.write(logOf(copy), whole);
    assertThat(reopen(copy)).hasSize(3);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aSectorOfZerosIsATornTailUnlessItHadBeenSynced(boolean synced) throws IOException {
    Put large = new Put("b").add("f", "q", "x".repeat(2000));
    String copy =
        crashAfter(
            put("a", "1"),
            large.durability(synced ? Durability.FSYNC_WAL : Durability.SYNC_WAL),
            put("c", "3"));
    byte[] bytes = Files.readAllBytes(logOf(copy));
    Arrays.fill(bytes, 512, 1024, (byte) 0);
    Files.write(logOf(copy), bytes);
    if (synced) {
      assertThatThrownBy(() -> reopen(copy)).hasMessageContaining("sound records follow it");
    } else {
      assertThat(reopen(copy)).containsExactly("a{f:q=1}");
    }
  }

  @Test
  void aFormerWritersCompactionKeepsTheMarkersThatItsSuccessorNeeds() throws IOException {
    String path = Tables.create(folder);
    try (Table successor = Tables.open(path)) {
      successor.mutate(List.of(put("kept", "1"), new Delete("r")));
      successor.flush();
      successor.put(new Put("r").add("f", bytes("q"), 5, bytes("hidden")));
      Upkeep.of(Cairn.table(path, Tables.CONF), Tables.CONF)
          .knowingUnflushed(FileIds.next(), () -> Long.MAX_VALUE)
          .runDue(KeyRanges.ALL, Occasion.MAJOR);
      successor.refresh();
      assertThat(show(successor)).containsExactly("kept{f:q=1}");
    }
  }

  @Test
  void aMissingLogIsAnError() throws IOException {
    String copy = crashAfter(put("a", "1"));
    Files.delete(logOf(copy));
    assertThatThrownBy(() -> Cairn.source(copy, Tables.CONF)).hasMessageContaining(".log");
    assertThatThrownBy(() -> reopen(copy)).hasMessageContaining(".log");
  }

  @Test
  void aLongLogIsRecoveredInSeveralFlushes() throws IOException {
    String path = Tables.create(folder);
    String copy;
    try (Table table = Tables.open(path, quick().withLogBytes(40_000))) {
      for (int i = 0; i < 36; i++) {
        table.append(new Append("r" + i % 12).add("f", "q", "x".repeat(400)));
      }
      copy = Tables.crashCopy(path, folder.resolve("copy"));
    }
    try (Table table = Tables.open(copy, quick().withFlushBytes(1000))) {
      assertThat(count(table, Counter.FLUSHES)).isGreaterThan(1);
      assertThat(count(table, Counter.REPLAYED_ROWS)).isEqualTo(36);
      assertThat(table.scan(new Scan()))
          .hasSize(12)
          .allMatch(row -> row.value("f", "q").length == 1200);
    }
  }

  @Test
  void aTableThatFollowsADamagedLogAnswersNothingUntilItIsMended() throws IOException {
    String copy = crashAfter(put("a", "1"), put("b", "2"), put("c", "3"));
    byte[] whole = Files.readAllBytes(logOf(copy));
    Files.write(logOf(copy), Arrays.copyOf(whole, whole.length / 3));
    try (Table reader = Cairn.openReadOnly(copy, Tables.CONF, quick())) {
      byte[] damaged = whole.clone();
      damaged[whole.length / 2] ^= 0x10;
      Files.write(logOf(copy), damaged);
      assertThatThrownBy(reader::refresh).isInstanceOf(CorruptFileException.class);
      assertThatThrownBy(() -> reader.get(new Get("a")))
          .hasMessageContaining(logOf(copy) + " is damaged");
      Files.write(logOf(copy), whole);
      reader.refresh();
      assertThat(show(reader)).hasSize(3);
    }
  }
}
