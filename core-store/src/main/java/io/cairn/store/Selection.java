package io.cairn.store;

import io.cairn.api.Query;
import io.cairn.cell.ByteString;
import io.cairn.cell.Cell;
import io.cairn.cell.FlatRow;
import io.cairn.cell.KeyRanges;
import io.cairn.plan.ScanSpec;
import io.cairn.scan.FlatInput;
import io.cairn.scan.Layer;
import io.cairn.scan.MergingScanner;
import io.cairn.scan.MobFiles;
import io.cairn.scan.ReadRules;
import io.cairn.scan.TimeRange;
import io.cairn.schema.Schema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A query, made ready for one view: turns the parts of a row into the cells that it returns. */
final class Selection {
  private final View view;
  private final List<FamilyRead> families;
  private final boolean hidesPresence;
  private final @Nullable RowFilter filter;

  /** The qualifiers that are returned of each family, or null if all cells that are read are. */
  private final @Nullable Map<ByteString, Set<ByteString>> columns;

  /** Whether no time range and no TTL can hide any cell. */
  private boolean timeless = true;

  /** How many versions of a column are read, or 0 if that differs between the families. */
  private final int commonVersions;

  /** Presence cells are shown only to a reader that makes typed rows of the cells. */
  Selection(View view, Query<?> query, long now, boolean typed) {
    this.view = view;
    this.hidesPresence = !typed && view.version().descriptor().schema() != null;
    this.filter =
        query.filter().isPresent()
            ? new RowFilter(query.filter().get(), query.versions(), this::isAsked)
            : null;
    this.families = new ArrayList<>(view.families().size());
    this.columns = query.columns().isEmpty() ? null : byBytes(query.columns());
    Map<ByteString, Set<ByteString>> tested = filter == null ? Map.of() : byBytes(filter.columns());
    int versions = filter == null ? query.versions() : ScanSpec.ALL_VERSIONS;
    for (FamilyFiles files : view.families()) {
      NavigableSet<ByteString> qualifiers = needed(files.name(), tested);
      if (qualifiers != null) {
        ReadRules rules = new ReadRules(files.family().retention(), versions, query.times(), now);
        timeless &= rules.admitsAll(TimeRange.READABLE);
        families.add(new FamilyRead(files, rules, qualifiers));
      }
    }
    int common = families.isEmpty() ? 0 : families.get(0).rules().versions();
    for (FamilyRead family : families) {
      common = family.rules().versions() == common ? common : 0;
    }
    this.commonVersions = common;
  }

  private Map<ByteString, Set<ByteString>> byBytes(Map<String, Set<ByteString>> byName) {
    Map<ByteString, Set<ByteString>> known = new HashMap<>();
    byName.forEach(
        (name, set) ->
            known.put(
                view.families().get(FamilyFiles.indexOf(view.families(), name)).name(),
                Set.copyOf(set)));
    return known;
  }

  /** Null if the family is not read at all. */
  private @Nullable NavigableSet<ByteString> needed(
      ByteString family, Map<ByteString, Set<ByteString>> tested) {
    Set<ByteString> asked = columns == null ? Set.of() : columns.get(family);
    if (asked != null && asked.isEmpty()) {
      return FamilyRead.ALL_QUALIFIERS;
    }
    NavigableSet<ByteString> all = new TreeSet<>(tested.getOrDefault(family, Set.of()));
    all.addAll(asked == null ? Set.of() : asked);
    return all.isEmpty() ? null : all;
  }

  List<FamilyRead> families() {
    return families;
  }

  /** The keys among these whose rows may pass the filter. */
  KeyRanges narrow(KeyRanges keys) {
    return filter == null ? keys : keys.intersect(filter.keys());
  }

  /** Whether the filter passes no further row. */
  boolean isExhausted() {
    return filter != null && filter.isExhausted();
  }

  /** Null if the row has no cell to return. */
  @Nullable FlatRow select(RowParts parts) throws IOException {
    FlatRow row = parts.unmerged();
    if (row == null || !row.isPlain() || !isInTime(row)) {
      row = timeless && commonVersions > 0 ? SimpleMerge.of(parts, commonVersions) : null;
      row = row == null ? merge(parts) : row;
    }
    if (row != null && hidesPresence && row.mayHaveReservedCells()) {
      row = row.only(cell -> !Schema.isPresence(cell));
    }
    if (row != null && filter != null) {
      row = filter.apply(row);
    } else if (row != null && columns != null) {
      row = row.only(this::isAsked);
    }
    return row == null || row.isEmpty() ? null : row;
  }

  private boolean isInTime(FlatRow row) {
    if (timeless || row.hasOwnTimes()) {
      return timeless;
    }
    TimeRange stamp = TimeRange.at(row.stamp());
    for (FamilyRead family : families) {
      if (!family.rules().admitsAll(stamp)) {
        return false;
      }
    }
    return true;
  }

  private boolean isAsked(Cell cell) {
    if (columns == null) {
      return true;
    }
    Set<ByteString> asked = columns.get(cell.family().copy());
    return asked != null && (asked.isEmpty() || asked.contains(cell.qualifier().copy()));
  }

  private @Nullable FlatRow merge(RowParts parts) throws IOException {
    List<MergingScanner.Store> stores = new ArrayList<>(families.size());
    for (FamilyRead family : families) {
      List<FlatInput> inputs = new ArrayList<>();
      ByteString name = family.files().name();
      for (RowParts.Stored part : parts.stored) {
        if (part.family().name().equals(name)) {
          // The cache holds a slice's cells with their stamp put in.
          Layer layer = part.slice().file().layer(family.rules(), OptionalLong.empty());
          inputs.add(new FlatInput(part.cells(), name, layer));
        }
      }
      if (parts.unflushed != null) {
        inputs.add(new FlatInput(parts.unflushed, name, Layer.NEWEST));
      }
      stores.add(new MergingScanner.Store(family.rules(), inputs));
    }
    return FlatRow.collect(new MergingScanner(stores, MobFiles.NONE));
  }
}
