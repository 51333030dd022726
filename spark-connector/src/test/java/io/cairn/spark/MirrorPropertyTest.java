package io.cairn.spark;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.Cairn;
import io.cairn.cell.KeyRanges;
import io.cairn.mirror.MirrorPlan;
import io.cairn.mirror.MirrorUse;
import io.cairn.plan.Projection;
import io.cairn.plan.ScanPlan;
import io.cairn.plan.ScanSpec;
import io.cairn.plan.Source;
import io.cairn.plan.Split;
import io.cairn.schema.Column;
import io.cairn.spark.read.RowLimit;
import io.cairn.spark.read.SplitGroup;
import io.cairn.spark.read.SplitGroupReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * After every step of a {@link RandomChanges}, a task that reads the mirror gives the rows that one
 * reading HFiles gives, in the same order. No Spark job runs, so there is time for many steps.
 */
class MirrorPropertyTest {
  private static int scansUnderChanges;

  @TempDir Path folder;

  static IntStream seeds() {
    int first = Integer.getInteger("seeds.first", 0);
    return IntStream.range(first, first + Integer.getInteger("seeds", 6));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void theMirrorGivesWhatTheHFilesGive(int seed) throws IOException {
    Random random = new Random(seed * 1_000_003L);
    List<String> steps = new ArrayList<>();
    try (RandomChanges history = new RandomChanges(folder.toString(), random)) {
      for (int step = 0; step < 30; step++) {
        steps.add(history.step());
        Source newest = Cairn.source(history.path, history.conf);
        ScanSpec all = ScanSpec.all().withNow(history.now());
        compare(history, newest, all, Projection.of(newest.schema()), steps);

        Source source =
            random.nextInt(3) > 0 ? newest : Source.of(history.log.layout(), history.someVersion());
        List<String> names =
            new ArrayList<>(source.schema().columns().stream().map(Column::name).toList());
        Collections.shuffle(names, random);
        compare(
            history,
            source,
            all.withKeys(random.nextBoolean() ? history.ranges() : KeyRanges.ALL)
                .withNow(history.now() + random.nextInt(3) * (random.nextInt(8000) - 3000L)),
            Projection.of(source.schema()).select(names.subList(0, random.nextInt(names.size()))),
            steps);
      }
    }
  }

  @AfterAll
  static void changesWereLaidOverTheMirror() {
    assertThat(scansUnderChanges).isPositive();
  }

  private static void compare(
      RandomChanges history, Source source, ScanSpec spec, Projection columns, List<String> steps)
      throws IOException {
    ScanPlan whole = ScanPlan.of(source, spec, columns);
    MirrorPlan mirror = MirrorPlan.of(source, spec, whole, MirrorUse.ALWAYS, history.conf);
    scansUnderChanges += mirror.splits().stream().anyMatch(s -> !s.files().isEmpty()) ? 1 : 0;
    assertThat(read(SplitGroup.inKeyOrder(mirror.rest().regionSplits(), mirror.splits()), history))
        .as(
            "version %s, %s, %s after %s",
            source.version().number(), spec, columns.positions(), steps)
        .isEqualTo(read(List.of(whole.whole()), history));
  }

  private static List<String> read(List<Split> splits, RandomChanges history) throws IOException {
    List<String> rows = new ArrayList<>();
    SplitGroup task = new SplitGroup(splits, RowLimit.NONE, List.of());
    try (SplitGroupReader reader = new SplitGroupReader(task, history.settings)) {
      while (reader.next()) {
        ColumnarBatch batch = reader.get();
        batch.rowIterator().forEachRemaining(row -> rows.add(row.copy().toString()));
      }
    }
    return rows;
  }
}
