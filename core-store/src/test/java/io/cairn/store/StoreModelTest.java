package io.cairn.store;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.Cairn;
import io.cairn.Table;
import io.cairn.api.Append;
import io.cairn.api.Check;
import io.cairn.api.Delete;
import io.cairn.api.Get;
import io.cairn.api.Increment;
import io.cairn.api.KeyValue;
import io.cairn.api.Mutation;
import io.cairn.api.Operation;
import io.cairn.api.Put;
import io.cairn.api.Query;
import io.cairn.api.Row;
import io.cairn.api.Scan;
import io.cairn.cell.ByteString;
import io.cairn.cell.FlatCursor;
import io.cairn.hfile.BlockEncoding;
import io.cairn.hfile.BloomType;
import io.cairn.hfile.Compression;
import io.cairn.hfile.HFileOptions;
import io.cairn.scan.Retention;
import io.cairn.table.Family;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random histories of a table, against {@link TableModel}. */
class StoreModelTest {
  private static final int SEEDS = Integer.getInteger("cairn.model.seeds", 10);
  private static final int STEPS = 500;

  /**
   * Family "all" keeps every version, so that what a read of it returns cannot depend on upkeep.
   */
  private static final Map<String, Integer> VERSIONS = Map.of("all", 100_000, "one", 1, "two", 2);

  private static final List<String> FAMILIES = List.of("all", "one", "two");

  @TempDir java.nio.file.Path folder;
  private final TestClock clock = new TestClock();
  private final TableModel model = new TableModel(VERSIONS);
  private final Map<ByteString, Long> lastDelete = new HashMap<>();
  private final List<Long> times = new ArrayList<>();
  private SplittableRandom random;
  private int rowCount;
  private long now;

  static IntStream seeds() {
    return IntStream.range(0, SEEDS);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void answersAsTheModelDoes(int seed) throws IOException {
    random = new SplittableRandom(seed);
    rowCount = pick(List.of(2, 12, 80));
    HFileOptions files =
        HFileOptions.DEFAULT
            .withEncoding(List.of(BlockEncoding.values()).get(seed % BlockEncoding.values().length))
            .withCompression(pick(List.of(Compression.NONE, Compression.LZ4, Compression.ZSTD)))
            .withBloom(pick(List.of(BloomType.values())), 2)
            .withBlockSize(pick(List.of(1, 100, 700, 65536)));
    String path =
        Tables.create(
            folder,
            Map.of("compaction-min-files", "3"),
            FAMILIES.stream()
                .map(
                    name ->
                        new Family(name, files, Retention.DEFAULT.withVersions(VERSIONS.get(name))))
                .toArray(Family[]::new));
    StoreOptions options =
        Tables.quick()
            .withClock(clock)
            .withLogBytes(pick(List.of(20_000, 1 << 20)))
            .withMemory(new StoreMemory(1 << 20, pick(List.of(0, 20_000, 1 << 20))));
    Table table = Tables.open(path, options);
    try (Table follower = Cairn.openReadOnly(path, Tables.CONF, options)) {
      for (int step = 0; step < STEPS; step++) {
        now = clock.advance(5);
        times.add(now);
        int dice = random.nextInt(200);
        if (dice == 0) {
          table.close();
          table = Tables.open(path, options);
        } else if (dice < 8) {
          keepUp(table, dice);
        } else if (dice < 12) {
          follower.refresh();
          checkScan(follower);
          checkOutsideReader(path, table);
        } else {
          operate(table, dice);
        }
      }
      checkOutsideReader(path, table);
    } finally {
      table.close();
    }
  }

  private void keepUp(Table table, int dice) throws IOException {
    switch (dice) {
      case 1 -> table.majorCompact();
      case 2 -> table.compact();
      case 3 -> table.split(key());
      case 4 -> table.mergeRegions(Tables.bytes("k"), key());
      default -> table.flush();
    }
  }

  private void operate(Table table, int dice) throws IOException {
    if (dice < 40) {
      checkScan(table);
    } else if (dice < 55) {
      List<Get> gets =
          Stream.generate(() -> query(new Get(key()))).limit(random.nextInt(9)).toList();
      assertThat(table.get(gets).stream().map(Row::cells))
          .containsExactlyElementsOf(gets.stream().map(get -> model.apply(get, now)).toList());
    } else if (dice < 75) {
      Get get = query(new Get(key()));
      assertThat(table.get(get).cells()).isEqualTo(model.apply(get, now));
      assertThat(table.exists(get)).isEqualTo(!model.apply(get, now).isEmpty());
    } else if (dice < 85) {
      Get get = query(new Get(key()));
      Mutation mutation = mutation(key());
      boolean passes = !model.apply(get, now).isEmpty();
      assertThat(table.checkAndMutate(Check.finds(get), mutation)).isEqualTo(passes);
      if (passes) {
        model.apply(mutation, now);
      }
    } else {
      checkBatch(table);
    }
  }

  /** Each row is changed once, because a put after a delete of its row gets a later timestamp. */
  private void checkBatch(Table table) throws IOException {
    List<Operation> operations = new ArrayList<>();
    Set<ByteString> changed = new HashSet<>();
    for (int count = 1 + random.nextInt(5); count > 0; count--) {
      byte[] key = key();
      operations.add(changed.add(ByteString.wrap(key)) ? mutation(key) : query(new Get(key)));
    }
    assertThat(table.batch(operations).stream().map(Row::cells))
        .as("%s", operations)
        .containsExactlyElementsOf(operations.stream().map(it -> model.apply(it, now)).toList());
  }

  private void checkScan(Table table) throws IOException {
    Scan scan = query(new Scan());
    int sign = random.nextBoolean() ? 1 : -1;
    Predicate<ByteString> inRange = key -> true;
    if (sign < 0) {
      scan.reversed();
    }
    if (random.nextBoolean()) {
      ByteString start = ByteString.wrap(key());
      boolean included = random.nextBoolean();
      scan = included ? scan.startAt(start.array()) : scan.startAfter(start.array());
      inRange = inRange.and(key -> sign * key.compareTo(start) >= (included ? 0 : 1));
    }
    if (random.nextBoolean()) {
      ByteString stop = ByteString.wrap(key());
      boolean included = random.nextBoolean();
      scan = included ? scan.stopAt(stop.array()) : scan.stopBefore(stop.array());
      inRange = inRange.and(key -> sign * key.compareTo(stop) < (included ? 1 : 0));
    }
    if (random.nextInt(4) == 0) {
      String prefix = "k" + random.nextInt(4);
      scan.prefix(prefix);
      inRange = inRange.and(key -> key.toString().startsWith(prefix));
    }
    if (random.nextInt(3) == 0) {
      scan.limit(random.nextInt(6));
    }
    assertThat(table.scan(scan).stream().map(row -> Map.entry(row.key(), row.cells())))
        .containsExactlyElementsOf(model.scan(scan, inRange));
  }

  private static void checkOutsideReader(String path, Table table) throws IOException {
    List<String> lines = new ArrayList<>();
    for (Row row : table.scan(new Scan().allVersions())) {
      for (FlatCursor cells = row.cursor(); cells.next(); ) {
        lines.add(cells.cell().toString());
      }
    }
    assertThat(Tables.cellsOf(Cairn.source(path, Tables.CONF))).isEqualTo(lines);
  }

  private <Q extends Query<Q>> Q query(Q query) {
    boolean timed = random.nextInt(5) == 0;
    if (timed) {
      long from = pick(times);
      query.timeRange(from, from + random.nextInt(600));
    }
    for (int count = timed ? 1 : random.nextInt(3); count > 0; count--) {
      String family = timed ? "all" : pick(FAMILIES);
      if (random.nextBoolean()) {
        query.family(family);
      } else {
        query.column(family, qualifier()).column(family, qualifier());
      }
    }
    return query.versions(pick(List.of(1, 1, 3, Integer.MAX_VALUE)));
  }

  private Mutation mutation(byte[] key) {
    int dice = random.nextInt(20);
    String family = pick(FAMILIES);
    if (dice < 12) {
      Put put = new Put(key);
      // An earlier delete would hide a put that it covers, until a compaction drops it.
      long oldest = lastDelete.getOrDefault(ByteString.wrap(key), now - 50) + 1;
      for (int count = 1 + random.nextInt(6); count > 0; count--) {
        long time = random.nextInt(4) == 0 ? random.nextLong(oldest, now + 1) : KeyValue.NOW;
        put.add(pick(FAMILIES), qualifier(), time == now ? KeyValue.NOW : time, value());
      }
      return put;
    }
    if (dice < 16) {
      return dice < 14
          ? new Increment(key).add(family, "n", random.nextInt(-5, 50)).add(pick(FAMILIES), "n", 1)
          : new Append(key).add(family, qualifier(), value());
    }
    lastDelete.put(ByteString.wrap(key), now);
    return switch (random.nextInt(9)) {
      case 0 -> new Delete(key);
      case 1 -> new Delete(key, pick(times));
      case 2 -> new Delete(key).family(family);
      case 3 -> new Delete(key).family(family, pick(times)).column(pick(FAMILIES), qualifier());
      case 4 -> new Delete(key).column(family, qualifier(), pick(times));
      case 5 -> new Delete(key).familyVersion("all", pick(times));
      case 6 -> new Delete(key).version("all", qualifier(), pick(times));
      case 7 -> new Delete(key).newestVersion("all", qualifier());
      default -> new Delete(key).column(family, qualifier());
    };
  }

  private byte[] key() {
    int number = random.nextInt(rowCount);
    String tail = List.of("", "\0", "-and-a-long-common-part-", "é").get(number % 4);
    return Tables.bytes("k" + number / 8 + tail + (number % 8 < 4 ? "" : number));
  }

  private byte[] qualifier() {
    return Tables.bytes(pick(List.of("", "a", "b", "a\0", "c", "a-long-name-1", "a-long-name-2")));
  }

  private byte[] value() {
    byte[] value = new byte[random.nextInt(12) == 0 ? 150 : random.nextInt(6)];
    random.nextBytes(value);
    return value;
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
