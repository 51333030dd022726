package io.cairn.store;

import static io.cairn.store.Tables.bytes;
import static io.cairn.store.Tables.quick;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import io.cairn.Table;
import io.cairn.api.Delete;
import io.cairn.api.Durability;
import io.cairn.api.Get;
import io.cairn.api.Increment;
import io.cairn.api.KeyValue;
import io.cairn.api.Put;
import io.cairn.cell.ByteString;
import io.cairn.scan.Retention;
import io.cairn.table.Family;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Rows of many columns, while they are in the memstore. */
class WideRowsTest {
  private static final List<String> FAMILIES = List.of("e", "f", "g");

  @TempDir java.nio.file.Path folder;
  private final TestClock clock = new TestClock();
  private final Random random = new Random(1);

  private Table open() throws IOException {
    Family[] families =
        FAMILIES.stream()
            .map(name -> Family.named(name).withRetention(Retention.DEFAULT.withVersions(3)))
            .toArray(Family[]::new);
    return Tables.open(
        Tables.create(folder, families),
        quick().withClock(clock).withDurability(Durability.SKIP_WAL));
  }

  private String family() {
    return FAMILIES.get(random.nextInt(FAMILIES.size()));
  }

  private String qualifier() {
    return random.nextInt(20) == 0 ? "" : "q" + random.nextInt(150);
  }

  @Test
  void someColumnsAreThoseOfTheWholeRow() throws IOException {
    try (Table table = open()) {
      for (int round = 0; round < 600; round++) {
        long now = clock.advance(1);
        Put put = new Put("r");
        for (int i = round % 100 == 0 ? 1000 : 3; i > 0; i--) {
          put.add(family(), qualifier(), "the value of round " + round);
        }
        table.put(put);
        switch (random.nextInt(30)) {
          case 0 -> table.delete(new Delete("r").family(family(), now - 60));
          case 1 -> table.delete(new Delete("r").familyVersion(family(), now - 1));
          case 2, 3 -> table.delete(new Delete("r").column(family(), qualifier()));
          case 4, 5 -> table.delete(new Delete("r").newestVersion(family(), bytes(qualifier())));
          default -> {}
        }
        Get get = new Get("r").allVersions().column(family(), qualifier());
        get.column(family(), qualifier()).column(family(), qualifier());
        if (round % 5 == 0) {
          get.family(family());
        }
        List<KeyValue> whole = table.get(new Get("r").allVersions()).cells();
        assertThat(table.get(get).cells())
            .isEqualTo(whole.stream().filter(cell -> asks(get, cell)).toList());
        assertThat(table.get(List.of(get, get))).containsOnly(table.get(get));
      }
    }
  }

  private static boolean asks(Get get, KeyValue cell) {
    Set<ByteString> asked = get.columns().get(cell.family());
    return asked != null && (asked.isEmpty() || asked.contains(cell.qualifier()));
  }

  @Test
  void anIncrementDoesNotCopyItsRow() throws IOException {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    int columns = 10_000;
    try (Table table = open()) {
      long before = threads.getCurrentThreadAllocatedBytes();
      table.mutate(
          IntStream.range(0, columns)
              .mapToObj(i -> new Increment("r").add("f", "q" + i, 1))
              .toList());
      for (int i = 0; i < columns; i++) {
        clock.advance(1);
        table.increment(new Increment("r").add("f", "q7", 1));
      }
      long each = (threads.getCurrentThreadAllocatedBytes() - before) / (2L * columns);
      assertThat(each).as("bytes for each increment, of a row of 160,000").isLessThan(60_000);
      assertThat(table.get(new Get("r")).counter("f", "q7")).isEqualTo(columns + 1);
    }
  }
}
