package io.cairn.verify;

import static java.util.stream.Collectors.groupingBy;

import io.cairn.hfile.HFileReader;
import io.cairn.hfile.HFileSummary;
import io.cairn.log.LogState;
import io.cairn.log.Segment;
import io.cairn.plan.TableFile;
import io.cairn.table.DataFile;
import io.cairn.table.MirrorPart;
import io.cairn.table.Slice;
import io.cairn.table.TableLog;
import io.cairn.table.VersionCheck;
import java.io.IOException;
import java.util.List;
import java.util.function.DoubleConsumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Checks the files that a table's versions name against what the versions say of them. */
record TableCheck(TableLog table, Tally tally, Configuration conf) {
  void run(VersionCheck versions) throws IOException {
    tally.checkEach(
        versions.slices().stream().collect(groupingBy(slice -> slice.file().name())).values(),
        slices -> slices.get(0).file().length(),
        this::checkFile);
    tally.checkEach(versions.mirrorParts(), MirrorPart::length, (part, done) -> checkPart(part));
    tally.findings.attempt(this::checkLog);
  }

  /** The slices are all those of one file. */
  private void checkFile(List<Slice> slices, DoubleConsumer done) throws IOException {
    TableFile file = TableFile.of(table.layout(), slices.get(0));
    DataFile recorded = file.slice().file();
    List<SidecarCheck> sidecars =
        slices.stream()
            .flatMap(slice -> slice.file().sidecars().stream())
            .distinct()
            .map(SidecarCheck::new)
            .toList();
    boolean sound = tally.findings.attempt(() -> checkCells(file, slices, sidecars, done));
    for (SidecarCheck sidecar : sidecars) {
      Path path = table.layout().dataFile(recorded.family(), sidecar.name());
      tally.findings.attempt(() -> tally.addSound(sidecar.check(table.fs(), path, sound), 0));
    }
  }

  private void checkCells(
      TableFile file, List<Slice> slices, List<SidecarCheck> sidecars, DoubleConsumer done)
      throws IOException {
    try (HFileReader reader = file.open(conf)) {
      file.check(reader);
      HFileSummary found =
          Tally.checkData(
              reader,
              file.family(),
              cell -> {
                for (int i = 0; i < sidecars.size(); i++) {
                  sidecars.get(i).expect(cell);
                }
              },
              done);
      for (Slice slice : slices) {
        compare(reader, found, slice);
      }
      tally.addSound(found.length(), found.cellCount());
    }
  }

  private static void compare(HFileReader file, HFileSummary found, Slice slice) {
    DataFile recorded = slice.file();
    Tally.compare(file, "number of cells", found.cellCount(), recorded.cellCount());
    Tally.compare(file, "number of rows", found.rowCount(), recorded.rowCount());
    Tally.compare(file, "first timestamp", found.minTimestamp(), recorded.timestamps().min());
    Tally.compare(file, "last timestamp", found.maxTimestamp(), recorded.timestamps().max());
    Tally.compare(file, "being plain", found.plain(), recorded.plain());
    if (!slice.partial()) {
      Tally.requireWithin(file, slice.range());
    }
  }

  private void checkPart(MirrorPart part) throws IOException {
    PartCheck check = new PartCheck(table, part);
    tally.findings.attempt(() -> tally.addSound(check.checkRows(), 0));
    tally.findings.attempt(() -> tally.addSound(check.checkKeys(), 0));
  }

  /** Only the newest version's log is ever read. */
  private void checkLog() throws IOException {
    LogState log = table.latest().log();
    for (Segment segment : log.segments()) {
      LogState one = log.withSegments(List.of(segment));
      tally.findings.attempt(() -> tally.addSound(table.logs().replay(one, row -> {}).bytes(), 0));
    }
  }
}
