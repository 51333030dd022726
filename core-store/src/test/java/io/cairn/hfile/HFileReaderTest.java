package io.cairn.hfile;

import static io.cairn.hfile.Cells.put;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import io.cairn.cell.ByteString;
import io.cairn.cell.Cell;
import io.cairn.cell.CellCursor;
import io.cairn.cell.KeyRange;
import io.cairn.cell.KeyRanges;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** What a read costs, in reads of the file and in memory. */
class HFileReaderTest {
  private static final HFileOptions SMALL_BLOCKS = HFileOptions.DEFAULT.withBlockSize(1024);
  private static final HFileOptions NO_BLOOM = SMALL_BLOCKS.withBloom(BloomType.NONE);

  private static KeyRange row(String row) {
    return KeyRange.row(ByteString.utf8(row));
  }

  @ParameterizedTest
  @CsvSource({"131072, 1", "2048, 2", "64, 3"})
  void findsRowsAndGapsAtEveryDepthOfIndex(int indexBlockSize, int levels) throws IOException {
    List<Cell> cells = Cells.evenRows(300);
    MemoryFile file = MemoryFile.of(cells, NO_BLOOM.withBlockSize(1), Set.of(), indexBlockSize);
    HFileReader reader = file.open();
    assertThat(reader.indexLevels()).isEqualTo(levels);
    for (int i = 0; i < 600; i++) {
      try (CellCursor cursor = reader.cursor(KeyRanges.of(row(Cells.row(i))))) {
        assertThat(Cells.drain(cursor))
            .isEqualTo(Cells.texts(i % 2 == 0 ? List.of(cells.get(i / 2)) : List.of()));
      }
    }
  }

  @Test
  void aShortenedIndexKeyIsNoRow() throws IOException {
    List<Cell> cells = List.of(put("apple", "q", 1, "v"), put("melon", "q", 1, "v"));
    MemoryFile file = MemoryFile.of(cells, NO_BLOOM.withBlockSize(1));
    assertThat(file.scan(KeyRanges.of(row("c"), row("d"), row("m"), row("melon"))))
        .containsExactly(Cells.text(cells.get(1)));
  }

  @Test
  void openingTakesOneReadAndAGetOneBlock() throws IOException {
    MemoryFile file = MemoryFile.of(Cells.evenRows(5000), NO_BLOOM);
    HFileReader reader = file.open();
    assertThat(file.reads).hasSize(1);
    for (int i = 0; i < 200; i += 2) {
      file.reads.clear();
      assertThat(Cells.drain(reader.cursor(KeyRanges.of(row(Cells.row(i)))))).hasSize(1);
      assertThat(file.reads).singleElement().matches(read -> read.count() < 1024);
    }
  }

  @Test
  void aScanReadsManyBlocksAtOnceAndNoneTwice() throws IOException {
    MemoryFile file = MemoryFile.of(Cells.evenRows(20_000), NO_BLOOM);
    HFileReader reader = file.open();
    KeyRanges everyOther =
        new KeyRanges(IntStream.range(0, 10_000).mapToObj(i -> row(Cells.row(4 * i))).toList());
    for (KeyRanges rows : List.of(everyOther, KeyRanges.ALL)) {
      file.reads.clear();
      Cells.drain(reader.cursor(rows));
      long end = 0;
      for (MemoryFile.Read read : file.reads) {
        assertThat(read.position()).isGreaterThanOrEqualTo(end);
        end = read.position() + read.count();
      }
    }
    assertThat(file.reads).hasSizeLessThan(10);
  }

  @ParameterizedTest
  @EnumSource(names = {"ROW", "ROWPREFIX_FIXED_LENGTH"})
  void aBloomFilterOfSeveralChunksSparesReadsAndLosesNoRow(BloomType type) throws IOException {
    int rows = 120_000;
    MemoryFile file = MemoryFile.of(Cells.evenRows(rows), SMALL_BLOCKS.withBloom(type, 9));
    HFileReader reader = file.open();
    for (int parity = 0; parity < 2; parity++) {
      int first = parity;
      List<KeyRange> wanted =
          IntStream.range(0, 1000)
              .mapToObj(i -> ByteString.utf8(Cells.row(240 * i + first)))
              .map(key -> type == BloomType.ROW ? KeyRange.row(key) : KeyRange.prefix(key))
              .toList();
      file.reads.clear();
      assertThat(Cells.drain(reader.cursor(new KeyRanges(wanted)))).hasSize(parity == 0 ? 1000 : 0);
    }
    assertThat(file.reads).hasSizeLessThan(40);
    // The check asks for every row, those at the edges of chunks too.
    assertThat(HFileCheck.run(reader, cell -> {}).rowCount()).isEqualTo(rows);
  }

  @Test
  void sizesComeFromTheIndex() throws IOException {
    MemoryFile file = MemoryFile.of(Cells.evenRows(20_000), NO_BLOOM);
    HFileReader reader = file.open();
    KeyRange firstHalf = new KeyRange(ByteString.EMPTY, ByteString.utf8(Cells.row(20_000)));
    assertThat(reader.sizeOf(KeyRange.ALL)).isEqualTo(file.length());
    assertThat((double) reader.sizeOf(firstHalf) / file.length()).isBetween(0.4, 0.55);
    assertThat(reader.sizeOf(row("z"))).isZero();
    assertThat(reader.boundaries(firstHalf, file.length() / 10)).hasSize(4);
    assertThat(file.reads).hasSize(1);
  }

  @ParameterizedTest
  @EnumSource
  void aScanAllocatesNothingPerCell(BlockEncoding encoding) throws IOException {
    int count = 50_000;
    HFileOptions options = HFileOptions.DEFAULT.withEncoding(encoding);
    ThreadMXBean memory = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    HFileReader reader = MemoryFile.of(Cells.evenRows(2 * count), options).open();
    try (CellCursor cursor = reader.cursor(KeyRanges.ALL)) {
      // The buffers grow to their full size in the first part.
      for (int i = 0; i < count * 3 / 2; i++) {
        cursor.next();
      }
      long before = memory.getCurrentThreadAllocatedBytes();
      int rest = 0;
      while (cursor.next()) {
        rest++;
      }
      assertThat(memory.getCurrentThreadAllocatedBytes() - before).isLessThan(rest);
    }
  }
}
