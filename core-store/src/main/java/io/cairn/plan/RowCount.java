package io.cairn.plan;

import io.cairn.cell.KeyRange;
import io.cairn.cell.KeyRanges;
import io.cairn.scan.ReadRules;
import io.cairn.scan.TimeRange;
import io.cairn.table.Gains;
import io.cairn.table.Slice;
import io.cairn.table.Slices;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a scan are those that are {@code known} and those that reading the {@code rest}
 * gives. Files that overlap form a pile, which is known as a whole or not at all.
 */
public record RowCount(long known, ScanPlan rest) {
  /** The plan must return every row that has a cell. */
  static RowCount of(ScanPlan plan, KeyRanges keys, List<FamilyScan> families) {
    List<SourceFile> rest = new ArrayList<>();
    long known = 0;
    for (List<SourceFile> pile : piles(plan.files())) {
      Long rows = recordedRows(pile, keys, families);
      if (rows == null) {
        rest.addAll(pile);
      } else {
        known += rows;
      }
    }
    return new RowCount(known, plan.over(rest));
  }

  private static List<List<SourceFile>> piles(List<SourceFile> files) {
    List<List<SourceFile>> piles = new ArrayList<>();
    KeyRange furthest = null;
    for (SourceFile file :
        files.stream().sorted(Comparator.comparing(each -> each.range().start())).toList()) {
      KeyRange range = file.range();
      if (furthest == null || furthest.endsBefore(range.start())) {
        piles.add(new ArrayList<>());
      }
      piles.get(piles.size() - 1).add(file);
      furthest = furthest == null || furthest.compareStops(range) < 0 ? range : furthest;
    }
    return piles;
  }

  private static @Nullable Long recordedRows(
      List<SourceFile> pile, KeyRanges keys, List<FamilyScan> families) {
    FamilyScan family =
        families.stream().filter(each -> each.needs(pile.get(0))).findFirst().orElseThrow();
    List<Slice> slices = new ArrayList<>();
    for (SourceFile file : pile) {
      if (!(file instanceof TableFile flushed)
          || !family.needs(file)
          || SplitCutter.isPartlyRead(file, keys)) {
        return null;
      }
      slices.add(flushed.slice());
    }
    // Under a time range or a TTL the plan may lack slices on which the gains of others depend.
    ReadRules rules = family.rules();
    boolean hidesNothing =
        rules.admitsAll(TimeRange.READABLE)
            || (pile.size() == 1 && ((TableFile) pile.get(0)).isPlain(rules));
    return hidesNothing ? Gains.sum(slices, Slices.of(slices)) : null;
  }
}
