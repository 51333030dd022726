package io.cairn.parquet;

import io.cairn.cell.KeyRange;
import io.cairn.cell.KeyRanges;
import io.cairn.cell.SplitPoints;
import io.cairn.error.CairnException;
import io.cairn.fs.FileSystems;
import io.cairn.fs.FolderUpdate;
import io.cairn.fs.Parallel;
import io.cairn.plan.ScanPlan;
import io.cairn.plan.ScanSplit;
import io.cairn.scan.TimeRange;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** The files that an incremental export finds in its folder. */
final class EarlierExport {
  private record Found(FileStatus file, Footer footer, ExportOrigin origin) {}

  private final List<Found> files;

  private EarlierExport(List<Found> files) {
    this.files = files;
  }

  /** Refuses a folder that holds anything but the files of an export, and hidden ones. */
  static EarlierExport read(FolderUpdate folder, Configuration conf) throws IOException {
    List<FileStatus> entries =
        folder.entries().stream()
            .filter(entry -> !entry.getPath().getName().matches("(?s)[._].*"))
            .toList();
    List<Footer> footers = Parallel.map(entries, entry -> footerOf(entry, conf));
    List<Found> files = new ArrayList<>();
    for (int i = 0; i < entries.size(); i++) {
      ExportOrigin origin = footers.get(i).origin();
      if (origin != null) {
        files.add(new Found(entries.get(i), footers.get(i), origin));
      }
    }
    files.sort(Comparator.comparing(file -> file.origin().range().start()));
    return new EarlierExport(files);
  }

  private static Footer footerOf(FileStatus entry, Configuration conf) throws IOException {
    Path path = entry.getPath();
    Optional<Footer> footer =
        entry.isFile() && PartName.parse(path.getName()).isPresent()
            ? Footer.read(path, conf)
            : Optional.empty();
    return footer.orElseThrow(
        () ->
            new CairnException(
                FileSystems.display(path)
                    + " is not a file that an incremental export can update;"
                    + " remove it, overwrite an earlier export, or choose another folder"));
  }

  /**
   * Files that do not overlap, and that hold just what the recipe would write for their ranges now.
   * Others may overlap them, if an update was cut short.
   */
  List<Part> stillRight(ScanPlan plan, Recipe recipe, long now, Configuration conf)
      throws IOException {
    SplitPoints bounds = boundsOf(files.stream().map(file -> file.origin().range()).toList());
    List<ScanSplit> splits = plan.splitsAt(bounds);
    List<Part> kept = new ArrayList<>();
    long badRecords = 0;
    for (Found found : files) {
      KeyRange range = found.origin().range();
      TimeRange valid = found.origin().valid();
      int index = bounds.indexOf(range.start().view());
      ScanSplit split =
          bounds.range(index).equals(range)
              ? splits.get(index)
              : plan.whole().narrow(KeyRanges.of(range));
      Footer footer = found.footer();
      if ((kept.isEmpty() || kept.get(kept.size() - 1).range().endsBefore(range.start()))
          && valid.min() <= now
          && now <= valid.max()
          && badRecords + footer.badRecords() <= recipe.maxBadRecords()
          && found.origin().digest().equals(recipe.digest(split, conf))) {
        String name = found.file().getPath().getName();
        kept.add(new Part(name, range, footer.rows(), footer.badRecords(), found.file().getLen()));
        badRecords += footer.badRecords();
      }
    }
    return kept;
  }

  static SplitPoints boundsOf(List<KeyRange> ranges) {
    return SplitPoints.of(
        ranges.stream().flatMap(range -> Stream.of(range.start(), range.stop())).toList());
  }
}
