package io.cairn.hfile;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.cell.ByteString;
import io.cairn.cell.Cell;
import io.cairn.cell.CellCursor;
import io.cairn.cell.KeyRange;
import io.cairn.cell.KeyRanges;
import io.cairn.cell.SortedKeys;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Random cells under random options are read back as they were written. */
class RoundTripTest {
  private static final int SEEDS = 40;

  private static <T> T pick(Random random, List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private record Sample(Random random, List<Cell> cells, MemoryFile file) {
    static Sample of(BlockEncoding encoding, int seed) throws IOException {
      Random random = new Random(seed * 7919L + encoding.id());
      Set<CellExtra> extras = EnumSet.allOf(CellExtra.class);
      extras.removeIf(extra -> random.nextBoolean());
      List<Compression> codecs =
          Arrays.stream(Compression.values()).filter(Compression::isWritable).toList();
      HFileOptions options =
          new HFileOptions(
              encoding,
              pick(random, codecs),
              pick(random, List.of(ZstdFraming.values())),
              pick(random, List.of(BloomType.values())),
              1 + random.nextInt(3),
              1 << random.nextInt(15));
      List<Cell> cells = Cells.random(random, extras);
      return new Sample(
          random, cells, MemoryFile.of(cells, options, extras, 1 << random.nextInt(14)));
    }

    ByteString someRow() {
      return cells.isEmpty() || random.nextBoolean()
          ? Cells.bytes(random, 0).copy()
          : cells.get(random.nextInt(cells.size())).row().copy();
    }

    KeyRanges someRanges() {
      List<KeyRange> ranges = new ArrayList<>();
      for (int count = random.nextInt(8); count > 0; count--) {
        ranges.add(
            switch (random.nextInt(6)) {
              case 0 -> new KeyRange(someRow(), someRow());
              case 1 -> KeyRange.prefix(someRow());
              default -> KeyRange.row(someRow());
            });
      }
      return new KeyRanges(ranges);
    }

    List<Cell> within(KeyRanges rows) {
      return cells.stream().filter(cell -> rows.contains(cell.row().copy())).toList();
    }
  }

  @ParameterizedTest
  @EnumSource
  void scansAndRangesReturnTheirCells(BlockEncoding encoding) throws IOException {
    for (int seed = 0; seed < SEEDS; seed++) {
      Sample sample = Sample.of(encoding, seed);
      for (int i = 0; i < 10; i++) {
        KeyRanges rows = i == 0 ? KeyRanges.ALL : sample.someRanges();
        assertThat(sample.file().scan(rows))
            .as("seed %d, rows %s", seed, rows)
            .isEqualTo(Cells.texts(sample.within(rows)));
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void skippingMixesWithStepping(BlockEncoding encoding) throws IOException {
    for (int seed = 0; seed < SEEDS; seed++) {
      Sample sample = Sample.of(encoding, seed);
      KeyRanges rows = seed % 2 == 0 ? KeyRanges.ALL : sample.someRanges();
      List<Cell> expected = sample.within(rows);
      try (HFileCursor cursor = sample.file().open().intoCursor(rows)) {
        for (int at = -1; at < expected.size(); ) {
          boolean found;
          if (sample.random().nextInt(4) > 0) {
            found = cursor.next();
            at++;
          } else {
            ByteString target = sample.someRow();
            found = cursor.skipTo(target.view());
            while (at < 0 || (at < expected.size() && expected.get(at).row().compare(target) < 0)) {
              at++;
            }
          }
          assertThat(found ? Cells.text(cursor.cell()) : "end")
              .as("seed %d", seed)
              .isEqualTo(at < expected.size() ? Cells.text(expected.get(at)) : "end");
        }
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void sortedKeysGetTheirRows(BlockEncoding encoding) throws IOException {
    for (int seed = 0; seed < SEEDS; seed++) {
      Sample sample = Sample.of(encoding, seed);
      KeyRanges rows = seed % 2 == 0 ? KeyRanges.ALL : sample.someRanges().complement();
      List<ByteString> wanted =
          Stream.generate(sample::someRow).limit(1L << seed % 9).sorted().toList();
      SortedKeys keys = new SortedKeys();
      wanted.forEach(key -> keys.add(key.view()));
      KeyRanges expected = new KeyRanges(wanted.stream().map(KeyRange::row).toList());
      try (CellCursor cells =
          new KeyedCursor(sample.file().open().intoCursor(rows), KeyRange.ALL, keys)) {
        assertThat(Cells.drain(cells))
            .as("seed %d", seed)
            .isEqualTo(Cells.texts(sample.within(expected.intersect(rows))));
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void boundariesCutAFileIntoPiecesThatAddUp(BlockEncoding encoding) throws IOException {
    for (int seed = 0; seed < SEEDS / 4; seed++) {
      Sample sample = Sample.of(encoding, seed);
      List<String> joined = new ArrayList<>();
      ByteString start = ByteString.EMPTY;
      for (HFileReader.Boundary cut : sample.file().open().boundaries(KeyRange.ALL, 500)) {
        assertThat(cut.row()).isGreaterThan(start);
        joined.addAll(sample.file().scan(KeyRanges.of(new KeyRange(start, cut.row()))));
        start = cut.row();
      }
      joined.addAll(sample.file().scan(KeyRanges.of(new KeyRange(start, ByteString.EMPTY))));
      assertThat(joined).as("seed %d", seed).isEqualTo(Cells.texts(sample.cells()));
    }
  }
}
