package io.cairn.table;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.cell.ByteString;
import io.cairn.cell.KeyRange;
import io.cairn.cell.KeyRanges;
import io.cairn.scan.TimeRange;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SlicesTest {
  private final Random random = new Random(1);

  private KeyRange range(int from) {
    int to = from + 1 + random.nextInt(random.nextBoolean() ? 3 : 200);
    return new KeyRange(key(from), random.nextInt(30) == 0 ? ByteString.EMPTY : key(to));
  }

  private static ByteString key(int number) {
    return ByteString.utf8("%04d".formatted(number));
  }

  @Test
  void theTreeAgreesWithAListAndLeavesEarlierVersionsAlone() {
    List<Slice> model = new ArrayList<>();
    Slices tree = Slices.of(model);
    for (int step = 0; step < 600; step++) {
      // Ascending keys, which would make a list of a tree that is not rebalanced, and random ones.
      KeyRange range = range(step < 300 ? step : random.nextInt(500));
      DataFile file =
          new DataFile("d", "%032x".formatted(step), 1, 1, 1, 1, TimeRange.at(1), true, List.of());
      Slice added = new Slice(file, range, new Write(step, null, List.of(), false));
      Slices before = tree;
      List<Slice> copy = new ArrayList<>(before);
      List<Slice> removed =
          step % 3 == 2 ? List.of(model.remove(random.nextInt(model.size()))) : List.of();
      model.add(added);
      tree = tree.with(removed, List.of(added));

      KeyRanges keys = KeyRanges.of(range(random.nextInt(500)), KeyRange.row(key(step)));
      assertThat(tree.equals(Slices.of(model)) && before.equals(copy)).isTrue();
      assertThat(tree.overlapping(keys))
          .isEqualTo(tree.stream().filter(slice -> keys.overlaps(slice.range())).toList());
    }
  }
}
