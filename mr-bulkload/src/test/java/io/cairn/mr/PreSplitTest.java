package io.cairn.mr;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.plan.Source;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PreSplitTest extends CommandTest {
  private static String csv(int rows, IntFunction<String> line) {
    StringBuilder csv = new StringBuilder("k,v\n");
    for (int i = 0; i < rows; i++) {
      csv.append(line.apply(i)).append('\n');
    }
    return csv.toString();
  }

  private long[] rowsPerRegion() throws IOException {
    Source source = source(table());
    long[] rows = new long[source.regions().rangeCount()];
    source
        .version()
        .slices()
        .forEach(
            s -> rows[source.regions().indexOf(s.range().start().view())] += s.file().rowCount());
    return rows;
  }

  @Test
  void keysWithACommonPrefixSpreadEvenly() throws IOException {
    load(csv(1000, i -> "k" + (1000 + i) + ",x"), "--key", "k", "--regions", "10").succeeded();
    assertThat(rowsPerRegion()).hasSize(10).containsOnly(100);
  }

  @ParameterizedTest
  @ValueSource(strings = {"sorted.csv", "skewed.csv", "sorted.csv.gz"})
  void aSampleKeepsTheLargestRegionNearTheMean(String name) throws IOException {
    Random random = new Random(3);
    int rows = 150_000;
    // The sorted rows also grow longer, so even steps in bytes are not even steps in rows.
    String csv =
        csv(
            rows,
            i ->
                name.startsWith("sorted")
                    ? (1_000_000 + i) + "," + "x".repeat(1 + i / 2000)
                    : (i % 2 == 0 ? "hot" : "" + random.nextInt(99)) + "-" + i + ",x");
    Path file = name.endsWith(".gz") ? write(name, InputFormatsTest.gzip(csv)) : write(name, csv);
    run("import", file, table(), "--key", "k", "--regions", 16).succeeded();
    assertThat(rowsPerRegion()).hasSize(16);
    assertThat(Arrays.stream(rowsPerRegion()).max().orElseThrow()).isLessThan(rows / 16 * 12 / 10);
  }

  @Test
  void linesLongerThanAUsualWindowAreSampledToo() throws IOException {
    String value = "x".repeat(400_000);

    load(csv(100, i -> (100 + i) + "," + value), "--key", "k", "--regions", "2").succeeded();

    assertThat(Arrays.stream(rowsPerRegion())).hasSize(2).allMatch(rows -> rows >= 40);
  }

  @Test
  void givenSplitsAreValuesOfTheFirstKeyColumn() throws IOException {
    load(csv(7, i -> (i - 3) + ",x"), "--key", "k, v", "--splits", "2,-1").succeeded();
    assertThat(rowsPerRegion()).containsExactly(2, 3, 2);
    load("k,v\n1,x\n", "--splits", "one").failed(2, "split key 'one'");
  }

  @Test
  void aFileOfSplitsMayComeFromWindows() throws IOException {
    String splits = write("splits.txt", "\uFEFFb\r\n\r\nc\\x00\r\n").toString();
    load("k,v\na,1\nb,1\nc,1\nd,1\n", "--key", "k", "--splits-file", splits).succeeded();
    assertThat(rowsPerRegion()).containsExactly(1, 2, 1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      value = {
        "hex # [55555555, aaaaaaaa]",
        "decimal # [33333333, 66666666]",
        "uniform # [UUUUUUUU, \\xAA\\xAA\\xAA\\xAA\\xAA\\xAA\\xAA\\xAA]"
      })
  void fixedAlgorithmsGiveRegionSplittersKeys(String algorithm, String keys) throws IOException {
    load("k\na\n", "--key", "k", "--regions", "3", "--split-algorithm", algorithm).succeeded();
    assertThat(source(table()).regions()).hasToString(keys);
  }

  @Test
  void bucketsAreTheDefaultRegions() throws IOException {
    load(csv(1000, i -> i + ",x"), "--key", "bucket(5, k), k").succeeded();
    assertThat(rowsPerRegion()).hasSize(5);
    assertThat(Arrays.stream(rowsPerRegion()).min().orElseThrow()).isGreaterThan(150);
  }
}
