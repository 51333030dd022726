package io.cairn.write;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.cell.ByteString;
import io.cairn.cell.SplitPoints;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BinningTest {
  /** Keys 1000 to 1999, which stand for {@code megabytes} in all. */
  private static KeySample sample(double megabytes) {
    return new KeySample(
        IntStream.range(1000, 2000).mapToObj(i -> new KeySample.Entry(key(i), 1024)).toList(),
        megabytes * 1024 / 1000);
  }

  private static ByteString key(int number) {
    return ByteString.utf8(Integer.toString(number));
  }

  @Test
  void aSmallWriteHasOneTask() {
    assertThat(Binning.plan(SplitPoints.NONE, sample(1), 8).taskCount()).isOne();
  }

  @Test
  void tasksTakeWholeRegionsWhereThatBalances() {
    SplitPoints regions = SplitPoints.of(List.of(key(1260), key(1490), key(1755)));
    Binning binning = Binning.plan(regions, sample(500), 2);
    assertThat(binning.tasks().keys()).containsExactly(key(1490));
    assertThat(binning.bins().keys()).containsAll(regions.keys()).hasSizeGreaterThan(200);
    assertThat(binning.tasksOfBins()).isSorted().startsWith(0).endsWith(1);
  }

  @Test
  void aLargeRegionHasSeveralTasksButNoMoreFilesThanHBaseLoads() {
    assertThat(Binning.plan(SplitPoints.NONE, sample(500), 4).taskCount()).isEqualTo(4);
    assertThat(Binning.plan(SplitPoints.NONE, sample(9000), 200).taskCount()).isLessThan(32);
  }
}
