package io.cairn.spark;

import io.cairn.mirror.MirrorPlan;
import io.cairn.mirror.MirrorSplit;
import io.cairn.mirror.MirrorUse;
import io.cairn.plan.ScanPlan;
import java.util.List;

/** How a request is divided between the table's mirror and its HFiles. */
record Division(MirrorPlan mirror, ScanPlan hfiles) {
  static Division of(ScanRequest request, ScanPlan whole) {
    MirrorPlan mirror =
        Io.call(
            () ->
                MirrorPlan.of(
                    request.table().source(),
                    request.spec(),
                    request.projection(),
                    request.filter(),
                    useOfMirror(request, whole),
                    request.table().conf()));
    return new Division(mirror, mirror.rest(whole));
  }

  /** HFiles give their first rows sooner, and only they can be read from the end, or by index. */
  private static MirrorUse useOfMirror(ScanRequest request, ScanPlan whole) {
    boolean readsLittle = request.limit().isFew() || !whole.indexes().isEmpty();
    return request.limit().fromEnd() || (readsLittle && request.mirrorUse() == MirrorUse.AUTO)
        ? MirrorUse.NEVER
        : request.mirrorUse();
  }

  /** For EXPLAIN, after other fields. It says nothing where the keys have no mirror. */
  String describe() {
    List<MirrorSplit> splits = mirror.splits();
    return mirror.parts() == 0
        ? ""
        : ", Mirror: %s of %s parts (%s rows), FilesOverMirror: %s, FilesBesideMirror: %s"
            .formatted(
                splits.size(),
                mirror.parts(),
                splits.stream().mapToLong(split -> split.part().rows()).sum(),
                splits.stream().flatMap(split -> split.files().stream()).distinct().count(),
                hfiles.files().size());
  }
}
