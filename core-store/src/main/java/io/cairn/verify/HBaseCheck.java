package io.cairn.verify;

import static java.util.stream.Collectors.groupingBy;

import io.cairn.cell.CellCursor;
import io.cairn.hfile.HFileReader;
import io.cairn.hfile.HFileSummary;
import io.cairn.plan.ScanPlan;
import io.cairn.plan.ScanSpec;
import io.cairn.plan.ScanSplit;
import io.cairn.plan.Source;
import io.cairn.plan.SourceFile;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.DoubleConsumer;
import org.apache.hadoop.conf.Configuration;

/** Checks the files of a snapshot or a folder, and the MOB values that they point to. */
final class HBaseCheck {
  private final Source source;
  private final Tally tally;
  private final Configuration conf;
  private final Set<String> familiesWithTags = ConcurrentHashMap.newKeySet();

  HBaseCheck(Source source, Tally tally, Configuration conf) {
    this.source = source;
    this.tally = tally;
    this.conf = conf;
  }

  void run() throws IOException {
    tally.checkEach(
        source.files().stream().collect(groupingBy(SourceFile::locations)).values(),
        entries -> entries.get(0).length(),
        this::checkFile);
    if (!familiesWithTags.isEmpty()) {
      // Only a scan tells which pointers are live, and refuses the tags that Cairn cannot honour.
      ScanSpec all = ScanSpec.all().withVersions(ScanSpec.ALL_VERSIONS);
      tally.checkEach(
          ScanPlan.of(source, all.withFamilies(familiesWithTags)).regionSplits(),
          ScanSplit::bytes,
          (split, done) -> scan(split));
    }
  }

  /** The entries all lead to one file. */
  private void checkFile(List<SourceFile> entries, DoubleConsumer done) throws IOException {
    SourceFile file = entries.get(0);
    try (HFileReader reader = file.open(conf)) {
      HFileSummary found = Tally.checkData(reader, file.family(), cell -> {}, done);
      for (SourceFile entry : entries) {
        Tally.compare(reader, "length", reader.length(), entry.length());
        if (!entry.isPartial()) {
          Tally.requireWithin(reader, entry.range());
        }
      }
      if (found.hasTags()) {
        familiesWithTags.add(file.family());
      }
      tally.addSound(found.length(), found.cellCount());
    }
  }

  private void scan(ScanSplit split) throws IOException {
    try (CellCursor cells = split.openCells(conf)) {
      while (cells.next()) {
        // Each move reads the cell's MOB value, if it has one.
      }
    }
  }
}
