package io.cairn.plan;

import static java.util.Objects.requireNonNull;

import io.cairn.scan.ReadRules;
import io.cairn.schema.Condition;
import io.cairn.schema.Schema;
import io.cairn.table.Family;
import io.cairn.table.Slice;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Which families a scan must read. A row exists if it has a cell in any family, wanted or not. So a
 * family is left out only when the filter drops rows that have no wanted cell, or all of its rows
 * are known to show in the first.
 */
final class NeededFamilies {
  private NeededFamilies() {}

  static List<Family> of(Source source, ScanSpec spec, Projection projection, Condition filter) {
    if (!spec.families().isEmpty()) {
      return spec.families().stream().distinct().map(source::family).toList();
    }
    Schema schema = projection.schema();
    if (schema == null) {
      return source.families();
    }
    Set<String> needed = new HashSet<>();
    projection.columns().stream()
        .filter(column -> !column.isKey())
        .forEach(column -> needed.add(column.address().family().toUtf8()));
    if (filter.mayBeOfBareKey(true, schema)) {
      needed.addAll(familiesShowingEveryRow(source, spec));
    }
    return source.families().stream().filter(family -> needed.contains(family.name())).toList();
  }

  private static Set<String> familiesShowingEveryRow(Source source, ScanSpec spec) {
    Set<String> all = source.families().stream().map(Family::name).collect(Collectors.toSet());
    if (source.version() == null) {
      return all;
    }
    Family first = source.families().get(0);
    ReadRules rules = spec.rulesFor(first);
    Set<String> needed = new HashSet<>(Set.of(first.name()));
    List<Slice> slices = source.slices(spec.keys()).stream().map(SliceFile::slice).toList();
    for (Slice slice : slices) {
      String family = slice.file().family();
      // An anchored write deletes only whole rows; any other marker may spare the other families.
      boolean keepsRows = slice.file().plain() || slice.write().anchored();
      if (family.equals(first.name()) && !(keepsRows && rules.admitsAll(slice.timestamps()))) {
        return all;
      }
      if (!slice.write().anchored()) {
        needed.add(family);
      }
    }
    needed.addAll(familiesSparedByDeletes(slices, first.name()));
    return needed;
  }

  /**
   * A delete leaves no marker in a family that is added after it. Cells there that are no newer
   * than the delete show, while those of their rows in the first family are hidden.
   */
  private static Set<String> familiesSparedByDeletes(List<Slice> slices, String first) {
    Map<Long, Long> deleteTimeByRank = new HashMap<>();
    Map<String, Long> oldestByFamily = new HashMap<>();
    Map<String, Set<Long>> ranksByFamily = new HashMap<>();
    for (Slice slice : slices) {
      String family = slice.file().family();
      if (!family.equals(first)) {
        oldestByFamily.merge(family, slice.timestamps().min(), Math::min);
        ranksByFamily.computeIfAbsent(family, unused -> new HashSet<>()).add(slice.write().rank());
      } else if (!slice.file().plain()) {
        deleteTimeByRank.merge(slice.write().rank(), slice.timestamps().max(), Math::max);
      }
    }
    Set<String> spared = new HashSet<>();
    ranksByFamily.forEach(
        (family, ranks) ->
            deleteTimeByRank.forEach(
                (rank, time) -> {
                  if (!ranks.contains(rank) && requireNonNull(oldestByFamily.get(family)) <= time) {
                    spared.add(family);
                  }
                }));
    return spared;
  }
}
