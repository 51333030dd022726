package io.cairn.store;

import static io.cairn.store.Tables.bytes;
import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.Cairn;
import io.cairn.Table;
import io.cairn.api.Delete;
import io.cairn.api.KeyValue;
import io.cairn.api.Mutation;
import io.cairn.api.Put;
import io.cairn.api.Scan;
import io.cairn.cell.ByteString;
import io.cairn.scan.Retention;
import io.cairn.table.Family;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SimpleMergeTest {
  private static final List<String> FAMILIES = List.of("f", "g");
  private static final List<String> QUALIFIERS = List.of("a", "b", "c");
  private static final int ROWS = 300;
  private static final int STEPS = 5;

  @ParameterizedTest
  @CsvSource({"1, 1", "2, 3", "3, 3"})
  void givesWhatTheGeneralMergeGives(int seed, int versionsOfF, @TempDir java.nio.file.Path folder)
      throws IOException {
    Random random = new Random(seed);
    Family versioned = Family.named("g").withRetention(Retention.DEFAULT.withVersions(3));
    String path =
        Tables.create(
            folder,
            Map.of("auto-compact", "false"),
            Family.named("f").withRetention(Retention.DEFAULT.withVersions(versionsOfF)),
            versioned);
    BulkWrites bulk = new BulkWrites(Cairn.table(path, Tables.CONF));
    try (Table table = Tables.open(path)) {
      for (int round = 0; round < 5; round++) {
        for (int load = 0; load < 2; load++) {
          List<ByteString> all = QUALIFIERS.stream().map(ByteString::utf8).toList();
          bulk.log()
              .commit(
                  bulk.write(
                      bulk.log().latest(), row(random), any(QUALIFIERS, random), "loaded", all));
        }
        for (int step = 0; step < STEPS; step++) {
          table.mutate(Stream.generate(() -> mutation(random)).limit(ROWS / STEPS).toList());
          for (int versions : List.of(1, 2, 9)) {
            // A time range, though it leaves out nothing, is beyond the simple merge.
            Scan general = new Scan().versions(versions).timeRange(1, Long.MAX_VALUE - 1);
            assertThat(table.scan(new Scan().versions(versions)).stream().toList())
                .isEqualTo(table.scan(general).stream().toList());
          }
        }
        table.flush();
      }
    }
  }

  private static Mutation mutation(Random random) {
    String row = row(random);
    long timestamp = random.nextInt(3) == 0 ? 1 + random.nextInt(3) : KeyValue.NOW;
    if (random.nextInt(4) == 0) {
      Delete delete = new Delete(bytes(row), timestamp);
      String family = any(FAMILIES, random);
      return switch (random.nextInt(5)) {
        case 0, 1 -> delete;
        case 2, 3 -> delete.family(family);
        default -> delete.column(family, any(QUALIFIERS, random));
      };
    }
    Put put = new Put(row);
    for (int cells = 1 + random.nextInt(3); cells > 0; cells--) {
      put.add(
          any(FAMILIES, random),
          bytes(any(QUALIFIERS, random)),
          random.nextInt(6) == 0 ? 2 : timestamp,
          bytes("v" + random.nextInt()));
    }
    // Of these cells, those with small timestamps have expired.
    return random.nextInt(10) == 0 ? put.ttl(Duration.ofDays(1)) : put;
  }

  private static String row(Random random) {
    return "r" + random.nextInt(ROWS);
  }

  private static String any(List<String> names, Random random) {
    return names.get(random.nextInt(names.size()));
  }
}
