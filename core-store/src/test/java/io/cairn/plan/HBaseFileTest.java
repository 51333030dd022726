package io.cairn.plan;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.cell.ByteString;
import io.cairn.cell.KeyRange;
import io.cairn.cell.SplitPoints;
import io.cairn.scan.TimeRange;
import io.cairn.table.NewFile;
import io.cairn.table.TestTable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HBaseFileTest {
  private TestTable store;

  @BeforeEach
  void makeStore(@TempDir java.nio.file.Path folder) throws IOException {
    store = new TestTable(folder);
  }

  private HBaseFile named(String name, NewFile file, KeyRange range, FilePart part) {
    List<Path> locations =
        List.of(new Path("file:///moved/away"), new Path(store.dataFile(file).toUri()));
    return new HBaseFile("d", name, locations, file.summary().length(), range, part);
  }

  private HBaseFile named(String name, String cells) throws IOException {
    return named(name, store.file(cells), KeyRange.ALL, FilePart.WHOLE);
  }

  private String scan(ScanSpec spec, HBaseFile... files) throws IOException {
    return TestTable.scan(
        Source.ofHBase(
            "store",
            store.log.layout().root(),
            TestTable.CELLS.families(),
            SplitPoints.NONE,
            List.of(files),
            MobOpener.NONE),
        spec);
  }

  @Test
  void aLoadedFileTakesTheSequenceInItsName() throws IOException {
    HBaseFile earlier = named("ff_SeqId_9_", "r/a@1=nine#99");
    HBaseFile later = named("aa_SeqId_10_", "r/a@1=ten-is-longer");

    assertThat(scan(ScanSpec.all(), earlier, later)).isEqualTo("r/a@1=ten-is-longer");
  }

  @Test
  void ofFilesLoadedTogetherTheSmallerWins() throws IOException {
    HBaseFile larger = named("ff_SeqId_9_", "r/a@1=the-larger-one");
    HBaseFile smaller = named("aa_SeqId_9_", "r/a@1=small");

    assertThat(scan(ScanSpec.all(), larger, smaller)).isEqualTo("r/a@1=small");
  }

  @Test
  void aTopHalfShowsItsRowsOnlyAndCountsOneHigher() throws IOException {
    KeyRange top = new KeyRange(ByteString.utf8("m"), ByteString.EMPTY);
    HBaseFile half = named("aa_SeqId_9_.bb", store.file("a/a@1=out m/a@1=top"), top, FilePart.TOP);

    assertThat(scan(ScanSpec.all(), half, named("ff_SeqId_9_", "m/a@1=x"))).isEqualTo("m/a@1=top");
  }

  @Test
  void aFileOutsideTheTimeRangeIsNotReadUnlessItsMarkersReachBack() throws IOException {
    NewFile later = store.file("r/a@9=later");
    try (RandomAccessFile bytes = new RandomAccessFile(store.dataFile(later).toFile(), "rw")) {
      bytes.writeBytes("damaged");
    }

    assertThat(
            scan(
                ScanSpec.all().withTimes(TimeRange.halfOpen(0, 5)),
                named("aa", "r/a@1=x r/b@1=deleted"),
                named("bb", "r/b@9!DeleteColumn"),
                named("cc", later, KeyRange.ALL, FilePart.WHOLE)))
        .isEqualTo("r/a@1=x");
  }
}
