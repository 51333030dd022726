package io.cairn.plan;

import io.cairn.cell.KeyRange;
import io.cairn.cell.KeyRanges;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;

/**
 * The rows of a scan are those that are {@code known} and those that reading the {@code rest}
 * gives. A file's recorded count is used only if the scan returns all of its rows and no other file
 * can hold any of them.
 */
public record RowCount(long known, ScanPlan rest) {
  static RowCount of(ScanPlan plan, KeyRanges keys, Predicate<TableFile> showsEveryRow) {
    List<SourceFile> files = new ArrayList<>(plan.files());
    files.sort(Comparator.comparing(file -> file.range().start()));
    List<SourceFile> rest = new ArrayList<>();
    long known = 0;
    KeyRange furthest = null;
    for (int i = 0; i < files.size(); i++) {
      KeyRange range = files.get(i).range();
      boolean alone =
          (furthest == null || furthest.endsBefore(range.start()))
              && (i + 1 == files.size() || range.endsBefore(files.get(i + 1).range().start()));
      if (alone
          && files.get(i) instanceof TableFile file
          && !file.isPartial()
          && keys.intersect(range).equals(KeyRanges.of(range))
          && showsEveryRow.test(file)) {
        known += file.slice().file().rowCount();
      } else {
        rest.add(files.get(i));
      }
      furthest = furthest == null || furthest.compareStops(range) < 0 ? range : furthest;
    }
    return new RowCount(known, plan.over(rest));
  }
}
