package io.cairn.store;

import static io.cairn.store.Tables.bytes;
import static io.cairn.store.Tables.count;
import static io.cairn.store.Tables.put;
import static io.cairn.store.Tables.quick;
import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.Table;
import io.cairn.api.Check;
import io.cairn.api.Delete;
import io.cairn.api.Durability;
import io.cairn.api.Get;
import io.cairn.api.Increment;
import io.cairn.api.KeyValue;
import io.cairn.api.Put;
import io.cairn.api.Row;
import io.cairn.api.Scan;
import io.cairn.error.CairnException;
import io.cairn.table.Family;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ThreadsTest {
  private static final int THREADS = 6;

  @TempDir java.nio.file.Path folder;
  private Table table;

  private interface Work {
    void run(int thread, int round) throws IOException;
  }

  @BeforeEach
  void open() throws IOException {
    String path = Tables.create(folder, Family.named("f"), Family.named("g"));
    table = Tables.open(path, quick().withLogBytes(30_000));
  }

  @AfterEach
  void close() throws IOException {
    table.close();
  }

  private static void together(int rounds, Work work) throws Exception {
    ExecutorService pool = Executors.newFixedThreadPool(THREADS);
    List<Callable<Boolean>> tasks = new ArrayList<>();
    for (int i = 0; i < THREADS; i++) {
      int thread = i;
      tasks.add(
          () -> {
            for (int round = 0; round < rounds; round++) {
              work.run(thread, round);
            }
            return true;
          });
    }
    try {
      for (Future<Boolean> result : pool.invokeAll(tasks)) {
        assertThat(result.get()).isTrue();
      }
    } finally {
      pool.shutdown();
    }
  }

  @Test
  void readersNeverSeeHalfOfARow() throws Exception {
    together(
        1500,
        (thread, round) -> {
          String row = "r" + round % 5;
          if (thread == 0 && round % 7 == 0) {
            table.delete(new Delete(row));
          } else if (thread < 3) {
            String value = thread + "-" + round;
            table.mutate(
                List.of(new Put(row).add("f", "a", value).add("g", "b", value), put(row, value)));
          } else {
            Iterable<Row> rows =
                thread == 3
                    ? List.of(table.get(new Get(row)))
                    : table.scan(thread == 4 ? new Scan() : new Scan().reversed());
            for (Row found : rows) {
              assertThat(found.cells().size()).as("%s", found).isIn(0, 3);
              assertThat(found.cells().stream().map(KeyValue::value).distinct()).hasSizeLessThan(2);
            }
          }
        });
    assertThat(count(table, Counter.FLUSHES)).isGreaterThan(3);
  }

  @Test
  void noIncrementIsLostOrSeenTwice() throws Exception {
    Set<Long> seen = ConcurrentHashMap.newKeySet();
    together(
        800,
        (thread, round) -> {
          Row row = table.increment(new Increment("r").add("f", "n", 1).add("g", "n", -1));
          long value = row.counter("f", "n");
          assertThat(row.counter("g", "n")).isEqualTo(-value);
          assertThat(seen.add(value)).isTrue();
          assertThat(table.get(new Get("r")).counter("f", "n")).isGreaterThanOrEqualTo(value);
        });
    assertThat(table.get(new Get("r")).counter("f", "n")).isEqualTo(800L * THREADS);
  }

  @Test
  void oneThreadWinsEachCheck() throws Exception {
    AtomicInteger wins = new AtomicInteger();
    together(
        300,
        (thread, round) -> {
          Check free = Check.absent(bytes("r" + round), "f", bytes("q"));
          wins.addAndGet(table.checkAndMutate(free, put("r" + round, "t" + thread)) ? 1 : 0);
        });
    assertThat(wins).hasValue(300);
  }

  @Test
  void threadsShareTheirSyncs() throws Exception {
    together(
        50,
        (thread, round) ->
            table.put(put(thread + "-" + round, "x").durability(Durability.FSYNC_WAL)));
    assertThat(count(table, Counter.LOG_SYNCS)).isLessThan(50L * THREADS);
    assertThat(table.scan(new Scan())).hasSize(50 * THREADS);
  }

  @Test
  void everyWriteThatRacesACloseIsKeptOrRefused() throws Exception {
    Set<String> kept = ConcurrentHashMap.newKeySet();
    together(
        200,
        (thread, round) -> {
          try {
            table.put(put(thread + "-" + round, "x").durability(Durability.SKIP_WAL));
            kept.add(thread + "-" + round);
          } catch (CairnException refused) {
            assertThat(refused).hasMessageEndingWith("is closed");
          }
          if (round == 100) {
            table.close();
          }
        });
    table = Tables.open(folder.resolve("t").toString());
    assertThat(table.scan(new Scan()))
        .extracting(row -> row.key().toString())
        .containsExactlyInAnyOrderElementsOf(kept);
  }
}
