package io.cairn.it;

import static io.cairn.it.CellLines.assertSame;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.CellComparator;
import org.apache.hadoop.hbase.KeyValue;
import org.apache.hadoop.hbase.PrivateCellUtil;
import org.apache.hadoop.hbase.mapreduce.ImportTsv;
import org.apache.hadoop.hbase.mapreduce.TsvImporterTextMapper;
import org.apache.hadoop.hbase.util.Bytes;
import org.apache.hadoop.util.ToolRunner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** HBase's ImportTsv and {@code cairn importtsv} make the same cells of the same file. */
@ExtendWith(SharedHBase.class)
final class ImportTsvIT {
  private final Configuration conf;
  private final Path scratch;

  ImportTsvIT(MiniHBase hbase, @TempDir Path scratch) {
    this.conf = hbase.configuration();
    this.scratch = scratch;
  }

  @Test
  void shortLongEmptyQuotedAndBinaryFields() throws Exception {
    assertSameCells(
        """
        \u00ef\u00bb\u00bffirst\tafter a byte order mark\tb\tc
        full\ta\tb\tc
        short\ta
        key-only
        long\ta\tb\tc\td

        \tno\tkey\there
        empty\t\t\t
        trailing\ta\tb\tc\t
        quoted\t"a\tb"\t\\N
         spaced \t a \t \t
        \u00ff\u0080binary\t\u00c3(\t\u0001\0\t\u00c3\u00a9
        windows\ta\tb\tc\r
        old-mac\ta\rafter-cr\tb
        unended\ta\
        """,
        "columns=HBASE_ROW_KEY,d:b,d:a,e",
        "timestamp=42");
  }

  @Test
  void timestampsAndCellTtls() throws Exception {
    // With its default mapper ImportTsv loses the TTLs on the way to its files.
    conf.set(ImportTsv.MAPPER_CONF_KEY, TsvImporterTextMapper.class.getName());
    assertSameCells(
        """
        x|r1|10|%1$s|y
        x2|r1|11|%2$s|
        |r2|0|%1$s|y
        x|r3|soon|%1$s|y
        x|r4||%1$s|y
        x|r5|12|never|y
        x|r6|13|%3$s|y
        x|r7|14|%4$s|y
        x|r8|15
        x|r9
        x|r10|+16|%2$s
        x
        """
            .formatted(binary(60_000), binary(5), binary(0), binary(-1)),
        "columns=d:a,HBASE_ROW_KEY,HBASE_TS_KEY,HBASE_CELL_TTL,d:with:colon",
        "separator=|");
  }

  @Test
  void randomLinesWithEmptyColumnsSkipped() throws Exception {
    Random random = new Random(1);
    String lines =
        IntStream.range(0, 5000)
            .mapToObj(
                line ->
                    Stream.generate(() -> "," + field(random))
                        .limit(1 + random.nextInt(4))
                        .collect(
                            Collectors.joining(
                                "",
                                field(random) + "#" + line,
                                line % 500 == 0 ? ",,,,\n" : "!\n")))
            .collect(Collectors.joining());
    assertSameCells(
        lines,
        "columns=HBASE_ROW_KEY,e:z,d:y,d:,e:x",
        "separator=,",
        "skip.empty.columns=true",
        "timestamp=7");
  }

  private static String binary(long value) {
    return new String(Bytes.toBytes(value), ISO_8859_1);
  }

  private static String field(Random random) {
    return random
        .ints(random.nextInt(4), '-', 256)
        .mapToObj(Character::toString)
        .collect(Collectors.joining());
  }

  /** Each character of the input stands for one byte. */
  private void assertSameCells(String input, String... settings) throws Exception {
    Path file = Files.writeString(scratch.resolve("input"), input, ISO_8859_1);
    Path expected = scratch.resolve("hbase");
    Path actual = scratch.resolve("cairn");
    conf.set("hadoop.tmp.dir", scratch.resolve("tmp").toString());
    conf.setInt("mapreduce.client.progressmonitor.pollinterval", 20);

    List<String> arguments = arguments(settings, expected, file);
    assertThat(ToolRunner.run(conf, new ImportTsv(), arguments.toArray(String[]::new))).isZero();
    Outcome.cairn("importtsv", arguments(settings, actual, file)).assertSuccess();

    assertThat(cellsWithTags(expected)).isNotEmpty();
    assertSame("cells", cellsWithTags(actual), cellsWithTags(expected));
  }

  private List<String> arguments(String[] settings, Path output, Path input) {
    List<String> arguments = new ArrayList<>();
    for (String setting : settings) {
      arguments.add("-Dimporttsv." + setting);
    }
    String table = scratch.getFileName().toString();
    arguments.addAll(List.of("-Dimporttsv.bulk.output=" + output, table, input.toString()));
    return arguments;
  }

  private static List<String> cellsWithTags(Path folder) throws IOException {
    List<KeyValue> cells = new ArrayList<>();
    for (Path file : HBaseFiles.list(folder)) {
      cells.addAll(HBaseFiles.read(file));
    }
    return cells.stream()
        .sorted(CellComparator.getInstance())
        .map(cell -> CellLines.of(cell) + "\t" + Bytes.toHex(PrivateCellUtil.cloneTags(cell)))
        .toList();
  }
}
