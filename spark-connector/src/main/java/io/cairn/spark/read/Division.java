package io.cairn.spark.read;

import io.cairn.mirror.MirrorPlan;
import io.cairn.mirror.MirrorSplit;
import io.cairn.mirror.MirrorUse;
import io.cairn.plan.ScanPlan;
import io.cairn.spark.engine.Io;
import java.util.List;

/**
 * A request, divided between the table's mirror and its HFiles.
 *
 * @param whole the plan that reads HFiles alone
 */
record Division(ScanRequest request, ScanPlan whole, MirrorPlan mirror) {
  static Division of(ScanRequest request) {
    ScanPlan whole = request.plan();
    return of(request, whole, useOfMirror(request, whole));
  }

  /** A count that the version file gives has no use for the mirror, whose changes must be read. */
  static Division forCount(ScanRequest request) {
    ScanPlan whole = request.plan();
    boolean known = request.mirrorUse() == MirrorUse.AUTO && whole.count().rest().files().isEmpty();
    return of(request, whole, known ? MirrorUse.NEVER : useOfMirror(request, whole));
  }

  private static Division of(ScanRequest request, ScanPlan whole, MirrorUse use) {
    ScannedTable table = request.table();
    return new Division(
        request,
        whole,
        Io.call(() -> MirrorPlan.of(table.source(), request.spec(), whole, use, table.conf())));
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
                mirror.rest().files().size());
  }
}
