package io.cairn.table;

import io.cairn.index.Sidecar;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The slices that a commit takes out of a version, and those that it puts in their place. */
record Swap(List<Slice> removed, List<Slice> added) {
  /** Each slice of some files for the same with its new sidecars. */
  static Swap ofSidecars(Map<DataFile, List<Sidecar>> made, TableVersion base) {
    Map<String, List<Sidecar>> byName = new HashMap<>();
    made.forEach((file, sidecars) -> byName.put(file.name(), sidecars));
    List<Slice> removed = new ArrayList<>();
    List<Slice> added = new ArrayList<>();
    for (Slice slice : base.slices()) {
      List<Sidecar> offered = byName.get(slice.file().name());
      if (offered != null) {
        removed.add(slice);
        added.add(slice.indexed(base.descriptor(), offered));
      }
    }
    return new Swap(removed, added);
  }

  /** One after another, because several may each narrow a slice that straddles their ranges. */
  static Swap of(List<Rewrite> rewrites, Slices base, TableLayout table) {
    Set<Slice> removed = new LinkedHashSet<>();
    Set<Slice> added = new LinkedHashSet<>();
    Slices live = base;
    for (Rewrite rewrite : rewrites) {
      if (!rewrite.fits(live)) {
        throw new CommitConflictException(
            table,
            "no longer has the inputs of this compaction, or has a write that it would change");
      }
      List<Slice> taken = rewrite.takenFrom(live);
      List<Slice> given = rewrite.replacing(taken, live);
      for (Slice slice : taken) {
        if (!added.remove(slice)) {
          removed.add(slice);
        }
      }
      added.addAll(given);
      live = live.with(taken, given);
    }
    return new Swap(List.copyOf(removed), List.copyOf(added));
  }
}
