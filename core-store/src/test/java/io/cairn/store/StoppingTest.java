package io.cairn.store;

import static io.cairn.store.Tables.bytes;
import static io.cairn.store.Tables.put;
import static io.cairn.store.Tables.quick;
import static io.cairn.store.Tables.show;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairn.Cairn;
import io.cairn.Table;
import io.cairn.api.Check;
import io.cairn.api.Durability;
import io.cairn.api.Get;
import io.cairn.api.Increment;
import io.cairn.api.Observer;
import io.cairn.api.Put;
import io.cairn.error.UsageException;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Interrupts, closing, and waits that must end. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class StoppingTest {
  @TempDir java.nio.file.Path folder;

  @Test
  void anInterruptInTheMidstOfAWriteDoesNotEndTheLog() throws IOException {
    Check interrupting =
        new Check(
            new Get("a"),
            row -> {
              Thread.currentThread().interrupt();
              return true;
            });
    try (Table table = Tables.open(Tables.create(folder))) {
      table.checkAndMutate(interrupting, put("a", "1"));
      assertThat(Thread.interrupted()).isTrue();
      table.put(put("b", "2"));
      assertThat(show(table)).containsExactly("a{f:q=1}", "b{f:q=2}");
    }
  }

  @Test
  void anInterruptedThreadStillClosesInFull() throws IOException {
    String path = Tables.create(folder);
    try (Table table = Tables.open(path)) {
      table.put(put("a", "1").durability(Durability.SKIP_WAL));
      Thread.currentThread().interrupt();
    }
    assertThat(Thread.interrupted()).isTrue();
    assertThat(Tables.cellsOf(Cairn.source(path, Tables.CONF))).hasSize(1);
  }

  @Test
  void closingTellsOfUnloggedWritesThatATakeoverHasLost() throws IOException {
    String path = Tables.create(folder);
    Table table = Tables.open(path);
    table.put(put("a", "1").durability(Durability.SKIP_WAL));
    String writer = Cairn.table(path, Tables.CONF).latest().log().writer();
    Files.delete(java.nio.file.Path.of(path, "_cairn", "log", writer + ".lease"));
    Tables.open(path).close();
    assertThatThrownBy(table::refresh).isInstanceOf(FencedException.class);
    assertThatThrownBy(table::close).isInstanceOf(FencedException.class);
  }

  @Test
  void closingDoesNotWaitForALongCompaction() throws Exception {
    CountDownLatch compacting = new CountDownLatch(1);
    InstantSource endlessInTheBackground =
        () -> {
          if (Thread.currentThread().getName().startsWith("cairn-compaction")) {
            compacting.countDown();
            try {
              new CountDownLatch(1).await();
            } catch (InterruptedException e) {
              throw new IllegalStateException(e);
            }
          }
          return Instant.now();
        };
    String path = Tables.create(folder);
    StoreOptions options =
        quick().withClock(endlessInTheBackground).withLease(Duration.ofMillis(200));
    try (Table table = Tables.open(path, options)) {
      table.put(put("a", "1"));
      table.flush();
      compacting.await();
    }
    assertThat(Cairn.table(path, Tables.CONF).latest().log().isIdle()).isTrue();
  }

  @Test
  void anObserverCannotCloseItsTableWithinAWrite() throws IOException {
    AtomicReference<Table> own = new AtomicReference<>();
    Observer closing =
        new Observer() {
          @Override
          public void beforePut(Put put, Change change) throws IOException {
            own.get().close();
          }
        };
    try (Table table = Tables.open(Tables.create(folder), quick().withObserver(closing))) {
      own.set(table);
      assertThatThrownBy(() -> table.increment(new Increment("a").add("f", "n", 1)))
          .isInstanceOf(UsageException.class)
          .hasMessageContaining("cannot close its table");
    }
  }

  @Test
  void anObserverThatWritesToAnotherTableDoesNotWaitForMemory() throws IOException {
    StoreOptions tight = quick().withMemory(new StoreMemory(10_000, 0));
    try (Table other = Tables.open(Tables.create(folder.resolve("other")), tight)) {
      Observer copying =
          new Observer() {
            @Override
            public void beforePut(Put put, Change change) throws IOException {
              other.put(put);
            }
          };
      String path = Tables.create(folder.resolve("own"));
      try (Table table = Tables.open(path, tight.withObserver(copying))) {

        Check always = Check.absent(bytes("none"), "f", bytes("q"));

        table.checkAndMutate(always, new Put("a").add("f", "q", new byte[20_000]), put("b", "1"));
        assertThat(other.exists(new Get("b"))).isTrue();
        assertThat(Tables.count(other, Counter.STALLS)).isZero();
      }
    }
  }
}
