package io.cairn.store;

import static io.cairn.store.Tables.bytes;
import static io.cairn.store.Tables.count;
import static io.cairn.store.Tables.put;
import static io.cairn.store.Tables.quick;
import static io.cairn.store.Tables.show;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairn.Table;
import io.cairn.api.Append;
import io.cairn.api.Check;
import io.cairn.api.Delete;
import io.cairn.api.Endpoint;
import io.cairn.api.Filter;
import io.cairn.api.Get;
import io.cairn.api.Increment;
import io.cairn.api.Match;
import io.cairn.api.Observer;
import io.cairn.api.Put;
import io.cairn.api.Row;
import io.cairn.api.Scan;
import io.cairn.api.Summary;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CoprocessorsTest {
  @TempDir java.nio.file.Path folder;
  private final List<String> calls = new ArrayList<>();
  private Table table;

  @AfterEach
  void close() throws IOException {
    table.close();
  }

  private void open(Observer... observers) throws IOException {
    StoreOptions options = quick();
    for (Observer observer : observers) {
      options = options.withObserver(observer);
    }
    table = Tables.open(Tables.create(folder), options);
  }

  private Observer recorder(String name) {
    return new Observer() {
      @Override
      public void beforePut(Put put, Change change) {
        calls.add(name + " before put " + put.row());
      }

      @Override
      public void afterPut(Put put) {
        calls.add(name + " after put " + put.row());
      }

      @Override
      public void beforeDelete(Delete delete, Change change) {
        calls.add(name + " before delete");
      }

      @Override
      public void afterDelete(Delete delete) {
        calls.add(name + " after delete");
      }
    };
  }

  private static final class Auditor implements Observer {
    @Override
    public void beforePut(Put put, Change change) {
      change.add(new Increment("puts").add("f", "n", 1));
      put.add("f", "seen", "yes");
    }
  }

  private static final class Guard implements Observer {
    @Override
    public void beforePut(Put put, Change change) throws IOException {
      if (put.row().toString().startsWith("locked")) {
        throw new IOException("locked");
      }
    }
  }

  @Test
  void observersRunInTheOrderOfRegistration() throws IOException {
    open(recorder("1"), recorder("2"));
    table.mutate(List.of(put("a", "x"), new Delete("b")));
    assertThat(calls)
        .containsExactly(
            "1 before put a",
            "2 before put a",
            "1 before delete",
            "2 before delete",
            "1 after put a",
            "2 after put a",
            "1 after delete",
            "2 after delete");
  }

  @Test
  void anObserverAddsToTheChange() throws IOException {
    open(new Auditor());
    table.put(List.of(put("a", "1"), put("b", "2")));
    assertThat(show(table.get(new Get("a")))).isEqualTo("a{f:q=1 f:seen=yes}");
    assertThat(table.get(new Get("puts")).counter("f", "n")).isEqualTo(2);
    assertThat(count(table, Counter.LOG_SYNCS)).isEqualTo(1);
  }

  @Test
  void aVetoLeavesNothingByAnyWayOfWriting() throws IOException {
    open(new Auditor(), new Guard(), recorder("last"));
    Check always = Check.absent(bytes("none"), "f", bytes("q"));
    List<ThrowingCallable> writes =
        List.of(
            () -> table.put(List.of(put("a", "1"), put("locked", "2"))),
            () -> table.batch(List.of(put("a", "1"), new Increment("locked").add("f", "n", 1))),
            () -> table.append(new Append("locked").add("f", "q", "x")),
            () -> table.checkAndMutate(always, put("a", "1"), put("locked", "2")),
            () -> {
              try (BufferedMutator buffer = table.buffered()) {
                buffer.put(put("locked", "2"));
              }
            });
    writes.forEach(write -> assertThatThrownBy(write).hasMessage("locked"));
    assertThat(show(table)).isEmpty();
    assertThat(calls).noneMatch(call -> call.contains("after"));
  }

  @Test
  void aFailedCheckCallsNoObserverOfWrites() throws IOException {
    open(recorder("1"));
    assertThat(table.checkAndMutate(Check.finds(new Get("none")), put("a", "1"))).isFalse();
    assertThat(calls).isEmpty();
  }

  @Test
  void anObserverThatWritesWithinAWriteIsRefused() throws IOException {
    open(
        new Observer() {
          @Override
          public void beforePut(Put put, Change change) throws IOException {
            table.delete(new Delete("other"));
          }
        });
    assertThatThrownBy(() -> table.put(put("a", "1"))).hasMessageContaining("add to the change");
    assertThatThrownBy(() -> table.increment(new Increment("a").add("f", "n", 1)))
        .hasMessageContaining("add to the change");
    assertThat(count(table, Counter.MUTATIONS)).isZero();
  }

  @Test
  void observersShapeEveryRead() throws IOException {
    open(
        new Observer() {
          @Override
          public void beforeGet(Get get) {
            get.filter(Filter.qualifier(Match.equalTo("secret").negate()));
          }

          @Override
          public Row afterGet(Get get, Row row) {
            return row.only(cell -> !cell.value().isEmpty());
          }

          @Override
          public void beforeScan(Scan scan) {
            scan.prefix("a");
          }

          @Override
          public Row afterScan(Scan scan, Row row) {
            return row.only(cell -> cell.qualifier().toUtf8().equals("q"));
          }
        });
    table.put(put("a1", "1").add("f", "secret", "s").add("f", "empty", ""));
    table.put(List.of(new Put("a0").add("f", "secret", "s"), put("b", "2")));
    assertThat(show(table.get(new Get("a1")))).isEqualTo("a1{f:q=1}");
    assertThat(show(table.get(List.of(new Get("a1"))).get(0))).isEqualTo("a1{f:q=1}");
    assertThat(show(table.batch(List.of(new Get("a1"), put("c", "3"))).get(0)))
        .isEqualTo("a1{f:q=1}");
    assertThat(show(table, new Scan().limit(1))).containsExactly("a1{f:q=1}");
    assertThat(table.call(new Scan(), Endpoint.count())).isEqualTo(1);
  }

  @Test
  void anEndpointRunsOnEachRegionAndCombinesInKeyOrder() throws IOException {
    open();
    for (char row = 'a'; row <= 'f'; row++) {
      table.increment(new Increment("" + row).add("f", "n", Long.MAX_VALUE - ('f' - row)));
    }
    table.split(bytes("c"));
    table.split(bytes("e"));
    Endpoint<Row, String> keys =
        Endpoint.of(
            Collectors.mapping(row -> row.key().toString(), Collectors.joining()),
            (left, right) -> left + "|" + right);
    assertThat(table.call(new Scan().startAt("b"), keys)).isEqualTo("b|cd|ef");
    Summary all = table.call(new Scan(), Endpoint.summary(row -> row.counter("f", "n")));
    assertThat(all.count()).isEqualTo(6);
    assertThat(all.sum()).isEqualTo(new BigDecimal("55340232221128654827"));
    assertThat(List.of(all.min(), all.max())).containsExactly(Long.MAX_VALUE - 5, Long.MAX_VALUE);
    assertThat(all.average()).isEqualTo(new BigDecimal("9223372036854775804.5"));
    assertThat(table.call(new Scan().startAt("z").stopBefore("a"), Endpoint.summary(row -> 1)))
        .isEqualTo(Summary.EMPTY);
    assertThatThrownBy(() -> table.call(new Scan(), Endpoint.summary(row -> Long.parseLong("x"))))
        .isInstanceOf(NumberFormatException.class);
  }

  @Test
  void observersLeaveTheCallersRequestsAsTheyAre() throws IOException {
    Filter seen = Filter.qualifier(Match.equalTo("seen"));
    open(
        new Auditor(),
        new Observer() {
          @Override
          public void beforeGet(Get get) {
            get.filter(seen).column("f", "seen");
          }

          @Override
          public void beforeScan(Scan scan) {
            scan.filter(seen);
          }

          @Override
          public void beforeDelete(Delete delete, Change change) {
            delete.column("f", "other");
          }
        });
    Put put = put("a", "1");
    Delete delete = new Delete("a");
    Get get = new Get("a").column("f", "q");
    Scan scan = new Scan().prefix("a");
    table.mutate(List.of(put, delete));
    assertThat(show(table.get(get))).isEqualTo("a{f:seen=yes}");
    assertThat(table.get(List.of(get))).containsExactly(table.get(get));
    assertThat(table.checkAndMutate(Check.finds(get), put)).isTrue();
    assertThat(show(table, scan)).containsExactly("a{f:seen=yes}");
    assertThat(put.cells()).hasSize(1);
    assertThat(delete.cells()).isEmpty();
    assertThat(get.columns().get("f")).hasSize(1);
    assertThat(List.of(get.filter(), scan.filter())).allMatch(Optional::isEmpty);
  }
}
