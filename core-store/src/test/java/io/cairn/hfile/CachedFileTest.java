package io.cairn.hfile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairn.cell.ByteString;
import io.cairn.cell.Cell;
import io.cairn.cell.FlatCursor;
import io.cairn.cell.KeyRange;
import io.cairn.cell.KeyRanges;
import io.cairn.cell.RowCursor;
import io.cairn.error.CorruptFileException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Reads through the cache of blocks that it does not hold: long scans, and gets from afar. */
class CachedFileTest {
  private static final int ROWS = 20_000;
  private static final int PAGE = 16 << 10;
  private static final HFileOptions SMALL_BLOCKS = HFileOptions.DEFAULT.withBlockSize(512);

  private static CachedFile open(MemoryFile file, CacheUser user) throws IOException {
    return new CachedFile(file.open(), user, OptionalLong.empty(), false);
  }

  private static CacheUser cacheOf(long bytes) {
    return new CacheUser(new BlockCache(bytes));
  }

  private static void read(CachedFile file, KeyRanges keys, List<String> cells) throws IOException {
    RowCursor rows = file.rows(keys, new TreeSet<>(), false);
    for (KeyRange range : keys.ranges()) {
      for (boolean more = rows.seek(range); more; more = rows.next()) {
        for (FlatCursor row = rows.row().cells(); row.next(); ) {
          cells.add(Cells.text(row.cell()));
        }
      }
    }
  }

  private static List<String> read(CachedFile file, KeyRanges keys) throws IOException {
    List<String> cells = new ArrayList<>();
    read(file, keys, cells);
    return cells;
  }

  private static ByteString key(int number) {
    return ByteString.utf8(Cells.row(number));
  }

  private static void getAtRandom(CachedFile file, List<Cell> cells, int count) throws IOException {
    Random random = new Random(count);
    for (int i = 0; i < count; i++) {
      Cell cell = cells.get(random.nextInt(cells.size()));
      assertThat(read(file, KeyRanges.of(KeyRange.row(cell.row().copy()))))
          .containsExactly(Cells.text(cell));
    }
  }

  @ParameterizedTest
  @EnumSource
  void aLongScanReturnsEveryCellWhateverIsCached(BlockEncoding encoding) throws IOException {
    for (int seed = 0; seed < 10; seed++) {
      Random random = new Random(seed);
      List<Cell> cells = new ArrayList<>();
      for (int row = 0; row < 1000; row++) {
        // Some rows fill several blocks.
        int columns = 1 + random.nextInt(random.nextInt(20) == 0 ? 100 : 4);
        for (int column = 0; column < columns; column++) {
          cells.add(Cells.put(Cells.row(row), "q" + (100 + column), row, "v" + random.nextInt()));
        }
      }
      HFileOptions options = SMALL_BLOCKS.withEncoding(encoding);
      MemoryFile file = MemoryFile.of(cells, options, Set.of(), 256 << random.nextInt(8));
      file.requestCost = random.nextBoolean() ? 0 : PAGE / 4;
      try (CacheUser user = cacheOf(random.nextInt(3) * 30_000L)) {
        CachedFile cached = open(file, user);
        for (int round = 0; round < 6; round++) {
          int cut = random.nextInt(1000);
          KeyRanges keys =
              new KeyRanges(
                  List.of(
                      new KeyRange(key(random.nextInt(cut + 1)), key(cut + 1)),
                      KeyRange.from(key(cut + random.nextInt(300)))));
          assertThat(read(cached, keys)).as("seed %s", seed).isEqualTo(file.scan(keys));
        }
      }
    }
  }

  @Test
  void aLongScanReadsEachBlockOnceAndNoneBeyondItsRange() throws IOException {
    MemoryFile file = MemoryFile.of(Cells.evenRows(ROWS), SMALL_BLOCKS);
    try (CacheUser user = cacheOf(0)) {
      CachedFile cached = open(file, user);
      file.reads.clear();
      KeyRanges half = KeyRanges.of(new KeyRange(ByteString.EMPTY, key(ROWS)));

      assertThat(read(cached, half)).hasSize(ROWS / 2);
      assertThat(user.bytesRead())
          .isEqualTo(file.reads.stream().mapToLong(MemoryFile.Read::count).sum())
          .isLessThan(file.length() / 2);
    }
  }

  @Test
  void aDamagedBlockEndsALongScanOnlyWhenItGetsThere() throws IOException {
    MemoryFile file = MemoryFile.of(Cells.evenRows(ROWS), SMALL_BLOCKS);
    HFileReader.Boundary block = file.open().boundaries(KeyRange.ALL, file.length() / 4).get(1);
    List<String> before = file.scan(KeyRanges.of(new KeyRange(ByteString.EMPTY, block.row())));
    file.bytes[(int) block.offset() + BlockLayout.HEADER_SIZE] ^= 1;

    List<String> cells = new ArrayList<>();
    try (CacheUser user = cacheOf(0)) {
      CachedFile cached = open(file, user);
      assertThatThrownBy(() -> read(cached, KeyRanges.ALL, cells))
          .isInstanceOf(CorruptFileException.class)
          .hasMessageContainingAll(file.name(), "" + block.offset(), "checksum");
    }
    assertThat(cells).hasSizeGreaterThan(ROWS / 5).isEqualTo(before);
  }

  @Test
  void getsFromAfarAskForEachPageTwiceAtMost() throws IOException {
    List<Cell> cells = Cells.evenRows(ROWS);
    MemoryFile file = MemoryFile.of(cells, SMALL_BLOCKS.withBloom(BloomType.NONE));
    file.requestCost = PAGE;
    try (CacheUser user = cacheOf(1L << 30)) {
      CachedFile cached = open(file, user);
      file.reads.clear();

      getAtRandom(cached, cells, 1);
      assertThat(user.bytesRead()).isLessThan(PAGE / 8);
      getAtRandom(cached, cells, 3000);
      assertThat(user.misses()).isGreaterThan(1000);
      assertThat(file.reads).hasSizeLessThanOrEqualTo(2 * (file.bytes.length / PAGE + 1));
    }
  }

  @Test
  void aCacheOfAFewBlocksDoesNotTakeOneAtEveryMiss() throws IOException {
    List<Cell> cells = Cells.evenRows(ROWS);
    HFileOptions options = HFileOptions.DEFAULT.withBlockSize(4096).withBloom(BloomType.NONE);
    MemoryFile file = MemoryFile.of(cells, options);
    for (int capacity = 20_000; capacity < 30_000; capacity += 1000) {
      BlockCache cache = new BlockCache(capacity);
      try (CacheUser user = new CacheUser(cache)) {
        getAtRandom(open(file, user), cells, 500);

        assertThat(cache.evictions()).isPositive().isLessThan(user.misses() / 4);
      }
    }
  }

  @Test
  void aCacheWithNoRoomToSpareReadsNoPage() throws IOException {
    List<Cell> cells = Cells.evenRows(ROWS);
    MemoryFile file = MemoryFile.of(cells, SMALL_BLOCKS.withBloom(BloomType.NONE));
    file.requestCost = PAGE;
    try (CacheUser user = cacheOf(4 * PAGE)) {
      CachedFile cached = open(file, user);
      getAtRandom(cached, cells, 500);
      file.reads.clear();

      getAtRandom(cached, cells, 1000);
      assertThat(file.reads).isNotEmpty().allMatch(read -> read.count() < PAGE / 8);
    }
  }
}
