package io.cairn.write;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.cell.ByteString;
import io.cairn.cell.ByteView;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RowSorterTest {
  private static final RowLayout LAYOUT =
      new RowLayout(
          List.of(new CellColumn(ByteString.utf8("f"), ByteString.utf8("q"))),
          Duplicates.ERROR,
          false,
          Nulls.CLEAR,
          false);

  private record Row(ByteString key, long origin, int valueLength) {}

  /** Keys of few different bytes tie for long, and differ in trailing zeros and in sign bits. */
  private static ByteString key(Random random, int shared) {
    byte[] key = new byte[shared + 1 + random.nextInt(random.nextBoolean() ? 4 : 300)];
    for (int i = shared; i < key.length; i++) {
      key[i] = random.nextInt(20) > 0 ? 0 : new byte[] {1, 0x7F, -128, -1}[random.nextInt(4)];
    }
    return ByteString.wrap(key);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 5000, 100_000, Integer.MAX_VALUE})
  void sortsAsAComparatorDoesInAnyMemory(int memory, @TempDir Path spills) throws IOException {
    Random random = new Random(memory);
    RowPacker packer = new RowPacker(LAYOUT);
    try (RowSorter sorter = new RowSorter(memory, spills)) {
      for (int shared : List.of(0, 7, 21)) {
        List<Row> rows = new ArrayList<>();
        for (int i = 0; i < 2000; i++) {
          Row row =
              new Row(
                  key(random, shared), random.nextLong(1L << 62), i % 500 == 0 ? 70_000 : i % 300);
          packer.startKey().put(row.key());
          packer.endKey(0);
          packer.endOrder(row.origin(), new ByteView());
          packer.startCell(0).put(new byte[row.valueLength()]);
          packer.endCell();
          sorter.add(packer.finish().bytes());
          rows.add(row);
        }
        List<Row> sorted = new ArrayList<>();
        ByteView value = new ByteView();
        sorter.drain(
            row -> {
              row.startCells(value);
              row.nextCell(value);
              sorted.add(new Row(row.key().copy(), row.origin(), value.length()));
            });
        rows.sort(Comparator.comparing(Row::key).thenComparing(Row::origin));
        assertThat(sorted).isEqualTo(rows);
      }
    }
    assertThat(spills).isEmptyDirectory();
  }
}
