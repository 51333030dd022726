package io.cairn.plan;

import static io.cairn.table.TestTable.CELLS;
import static io.cairn.table.TestTable.CONF;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.cairn.cell.BinaryText;
import io.cairn.cell.ByteString;
import io.cairn.cell.Cell;
import io.cairn.cell.KeyRange;
import io.cairn.cell.KeyRanges;
import io.cairn.cell.SplitPoints;
import io.cairn.error.CorruptFileException;
import io.cairn.hfile.BlockEncoding;
import io.cairn.hfile.BloomType;
import io.cairn.hfile.Compression;
import io.cairn.hfile.HFileOptions;
import io.cairn.scan.Retention;
import io.cairn.scan.TestCell;
import io.cairn.scan.TimeRange;
import io.cairn.schema.Schema;
import io.cairn.table.Commit;
import io.cairn.table.Family;
import io.cairn.table.NewFile;
import io.cairn.table.TableDescriptor;
import io.cairn.table.TestTable;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScanPlanTest {
  private static final HFileOptions SMALL_BLOCKS =
      HFileOptions.DEFAULT
          .withBlockSize(4096)
          .withCompression(Compression.NONE)
          .withEncoding(BlockEncoding.NONE)
          .withBloom(BloomType.NONE);
  private static final Schema THREE_FAMILIES =
      Schema.parse("k string, a string, b string family e, c string family f", "k");

  private TestTable table;

  @BeforeEach
  void makeTable(@TempDir Path folder) throws IOException {
    table = new TestTable(folder);
  }

  private static KeyRange range(String start, String stop) {
    return new KeyRange(ByteString.utf8(start), ByteString.utf8(stop));
  }

  private ScanPlan plan(KeyRange... ranges) throws IOException {
    return ScanPlan.of(table.source(), ScanSpec.all().withKeys(KeyRanges.of(ranges)));
  }

  /** Rows from 10000 up to 20000, of three cells each. */
  private NewFile everyNthRow(int step) throws IOException {
    List<Cell> cells = new ArrayList<>();
    for (int row = 10_000; row < 20_000; row += step) {
      cells.addAll(
          TestCell.parseAll(
              "R/a@1=S R/b@1=S R/c@1=S"
                  .replace("R", "" + row)
                  .replace("S", ("" + step).repeat(9))));
    }
    return table.file(cells, SMALL_BLOCKS);
  }

  @Test
  void aLargeRegionIsCutIntoEvenSplitsOfTrueSize() throws IOException {
    long bytes = 0;
    for (int step : List.of(1, 3, 50)) {
      bytes += table.append(CELLS, everyNthRow(step)).commit().addedBytes();
    }
    long target = bytes / 8;

    List<ScanSplit> splits = plan(KeyRange.ALL).splitsOfSize(CONF, target);

    assertThat(splits).hasSize(8);
    assertThat(splits)
        .allSatisfy(split -> assertThat(split.bytes()).isCloseTo(target, withinPercentage(15)));
    assertThat(Batches.rows(splits))
        .hasSize(30_000)
        .isEqualTo(Batches.rows(List.of(plan(KeyRange.ALL).whole())));
    assertThat(plan(range("12000", "13000")).splits(CONF, 1))
        .singleElement()
        .satisfies(
            split -> assertThat(split.bytes()).isCloseTo(target * 8 / 10, withinPercentage(15)));
  }

  @Test
  void anyRangesAndSplitSizesGiveTheSameRows() throws IOException {
    SplitPoints regions = SplitPoints.of(List.of(ByteString.utf8("13"), ByteString.utf8("17007")));
    table.log.commit(Commit.create(CELLS).regions(regions).add(List.of(everyNthRow(7))));
    table.append(CELLS, everyNthRow(11));
    List<String> all = Batches.rows(List.of(plan(KeyRange.ALL).whole()));
    Random random = new Random(1);

    for (int round = 0; round < 30; round++) {
      KeyRange[] ranges = new KeyRange[1 + random.nextInt(6)];
      for (int i = 0; i < ranges.length; i++) {
        int start = 10_000 + random.nextInt(10_000);
        ranges[i] =
            random.nextBoolean()
                ? KeyRange.row(ByteString.utf8("" + start / 7 * 7))
                : range("" + start, "" + (start + random.nextInt(3000)));
      }
      KeyRanges keys = KeyRanges.of(ranges);
      List<ScanSplit> splits = plan(ranges).splitsOfSize(CONF, 1000 + random.nextInt(50_000));

      assertThat(Batches.rows(splits))
          .isEqualTo(
              all.stream()
                  .filter(row -> keys.contains(ByteString.utf8(row.split(" ")[0])))
                  .toList());
      assertThat(splits)
          .allMatch(split -> regions.ranges().stream().filter(split.keys()::overlaps).count() == 1);
    }
  }

  @Test
  void rowsStayWholeWhenBlocksAndSplitsAreTiny() throws IOException {
    Schema schema = Schema.parse("k string, a string, b string, c string", "k");
    List<Cell> cells = TestCell.parseAll("r1/a@1=1 r1/b@1=2 r1/c@1=3 r2/a@1=4 r2/b@1=5 r2/c@1=6");
    table.append(CELLS, table.file(cells, SMALL_BLOCKS.withBlockSize(1)));

    List<ScanSplit> splits =
        ScanPlan.of(table.source(), ScanSpec.all(), Projection.of(schema)).splitsOfSize(CONF, 1);

    assertThat(splits).hasSizeGreaterThan(1);
    assertThat(Batches.rows(splits)).containsExactly("r1 1 2 3", "r2 4 5 6");
  }

  @Test
  void everyRegionIsReadAndARowOnASplitKeyOnce() throws IOException {
    List<String> prefixes = IntStream.range(0, 16).mapToObj("\\x00\\x%02X"::formatted).toList();
    Commit commit =
        Commit.create(CELLS)
            .regions(SplitPoints.of(prefixes.stream().skip(1).map(BinaryText::parse).toList()));
    for (String prefix : prefixes) {
      commit.add(List.of(table.file(prefix + "row/a@1=x")));
    }
    table.log.commit(commit.add(List.of(table.file(prefixes.get(8) + "/a@1=x"))));

    List<ScanSplit> splits = plan(KeyRange.ALL).splits(CONF, 2);

    assertThat(splits).hasSize(16).allMatch(split -> split.bytes() > 0);
    assertThat(Batches.rows(splits)).hasSize(17).doesNotHaveDuplicates();
  }

  @Test
  void filesThatCannotMatterAreNeverOpened() throws IOException {
    NewFile otherRows = table.file("x/a@5=1");
    NewFile tooOld = table.file("b/a@1=1");
    NewFile tooNew = table.file("b/a@9=1");
    for (NewFile file : List.of(otherRows, tooOld, tooNew)) {
      table.append(CELLS, file);
      Files.delete(table.dataFile(file));
    }
    table.append(CELLS, table.file("b/a@5=x b/b@5=deleted b/c@5=cleared"));
    table.append(CELLS, table.file("b/b@9!DeleteColumn"));
    table.append(CELLS, table.file("b/z@9=x", "c", "z"));
    ScanSpec spec =
        ScanSpec.all().withKeys(KeyRanges.of(range("a", "c"))).withTimes(TimeRange.halfOpen(2, 9));

    assertThat(Batches.rows(ScanPlan.of(table.source(), spec).splits(CONF, 2)))
        .containsExactly("b d a 5 x");
    assertThat(plan(KeyRange.row(ByteString.utf8("x"))).splits(CONF, 2)).hasSize(1);
    assertThatThrownBy(table::scan).isInstanceOf(FileNotFoundException.class);
  }

  @Test
  void aPlainFileStillObeysTheTtlAndTheTimeRange() throws IOException {
    Family family = Family.named("d").withRetention(Retention.DEFAULT.withTtlSeconds(1));
    table.append(new TableDescriptor(null, List.of(family)), table.file("a/a@1=x b/a@5000=y"));
    ScanSpec early = ScanSpec.all().withNow(10);

    assertThat(TestTable.scan(table.source(), early)).isEqualTo("a/a@1=x b/a@5000=y");
    assertThat(TestTable.scan(table.source(), early.withNow(5500))).isEqualTo("b/a@5000=y");
    assertThat(TestTable.scan(table.source(), early.withTimes(TimeRange.at(1))))
        .isEqualTo("a/a@1=x");
  }

  @Test
  void aSwappedFileIsNoticed() throws IOException {
    NewFile file = table.file("a/a@1=x");
    table.append(CELLS, file);
    Files.move(
        table.dataFile(table.file("a/a@1=a-longer-value")),
        table.dataFile(file),
        StandardCopyOption.REPLACE_EXISTING);

    assertThatThrownBy(table::scan)
        .isInstanceOf(CorruptFileException.class)
        .hasMessageContaining(file.name());
  }

  private List<String> familiesRead(ScanSpec spec, String... columns) throws IOException {
    Projection projection = Projection.of(THREE_FAMILIES).select(List.of(columns));
    return ScanPlan.of(table.source(), spec, projection).whole().files().stream()
        .map(SourceFile::family)
        .distinct()
        .toList();
  }

  @Test
  void aFamilyIsSkippedOnlyWhileItsRowsAllShowInTheFirst() throws IOException {
    TableDescriptor typed = TableDescriptor.of(THREE_FAMILIES);
    List<NewFile> load =
        List.of(table.file("r/a@1=x"), table.file("r/e:b@1=y"), table.file("r/f:c@1=z"));
    table.log.commit(Commit.append(typed).add(load).anchored());
    ScanSpec all = ScanSpec.all();

    assertThat(familiesRead(all)).containsExactly("d");
    assertThat(familiesRead(all, "k", "c")).containsExactly("d", "f");
    assertThat(familiesRead(all.withFamilies(List.of("e")), "b")).containsExactly("e");

    table.append(typed, table.file("s/e:b@1=unanchored"));
    assertThat(familiesRead(all)).containsExactly("d", "e");

    table.append(typed, table.file("r/@2!DeleteFamily"));
    assertThat(familiesRead(all)).containsExactly("d", "e", "f");
    assertThat(
            Batches.rows(table.source(), Projection.of(THREE_FAMILIES).select(List.of("k", "a"))))
        .containsExactly("r null", "s null");
  }

  @Test
  void aFamilyThatADeleteMissedIsReadIfItHasCellsAsOld() throws IOException {
    TableDescriptor typed = TableDescriptor.of(THREE_FAMILIES);
    for (List<NewFile> files :
        List.of(
            List.of(table.file("r/@5!DeleteFamily"), table.file("r/e:@5!DeleteFamily")),
            List.of(table.file("r/a@1=x"), table.file("r/e:b@1=y")),
            List.of(table.file("s/a@6=x"), table.file("s/f:c@6=z")))) {
      table.log.commit(Commit.append(typed).add(files).anchored());
    }
    assertThat(familiesRead(ScanSpec.all())).containsExactly("d");

    List<NewFile> asOld = List.of(table.file("r/a@5=x"), table.file("r/f:c@5=z"));
    table.log.commit(Commit.append(typed).add(asOld).anchored());
    assertThat(familiesRead(ScanSpec.all())).containsExactly("d", "f");
  }
}
