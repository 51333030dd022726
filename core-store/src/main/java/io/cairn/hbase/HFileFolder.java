package io.cairn.hbase;

import io.cairn.cell.ByteString;
import io.cairn.cell.KeyRange;
import io.cairn.cell.SplitPoints;
import io.cairn.fs.FileSystems;
import io.cairn.fs.Parallel;
import io.cairn.hfile.HFileOptions;
import io.cairn.hfile.HFileReader;
import io.cairn.plan.FilePart;
import io.cairn.plan.HBaseFile;
import io.cairn.plan.MobOpener;
import io.cairn.plan.Source;
import io.cairn.scan.Retention;
import io.cairn.table.Family;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * Reads a folder that is laid out for HBase's bulk loader, {@code FAMILY/HFILE}, as a table that
 * keeps every version. Names that begin with a dot or an underscore are passed over. Any other file
 * in a family's folder must be an HFile: where the loader would skip it, that is an error here.
 */
public final class HFileFolder {
  private static final Retention EVERY_VERSION = Retention.DEFAULT.withVersions(Integer.MAX_VALUE);

  private record Found(
      HBaseFile file, HFileOptions options, boolean hasCells, List<String> replaced) {}

  private static final ByteString DATA_BLOCK = ByteString.utf8("DATABLK");

  private HFileFolder() {}

  /** Whether the first file in a family's folder begins as an HFile with cells does. */
  public static boolean isAt(FileSystem fs, Path folder) throws IOException {
    for (Path directory : familyFolders(fs, folder)) {
      List<Path> files = visibleFiles(fs, directory);
      if (!files.isEmpty()) {
        try (InputStream in = fs.open(files.get(0))) {
          return ByteString.wrap(in.readNBytes(DATA_BLOCK.length())).equals(DATA_BLOCK);
        }
      }
    }
    return false;
  }

  /** Empty if no family's folder holds a file. */
  public static Optional<Source> open(FileSystem fs, Path folder) throws IOException {
    Map<String, HFileOptions> families = new TreeMap<>();
    List<Path> paths = new ArrayList<>();
    for (Path directory : familyFolders(fs, folder)) {
      paths.addAll(visibleFiles(fs, directory));
      // A family may begin with an underscore, but so do the work folders of jobs.
      if (!FileSystems.isHidden(directory)) {
        families.put(directory.getName(), HFileOptions.DEFAULT);
      }
    }
    if (paths.isEmpty()) {
      return Optional.empty();
    }
    List<HBaseFile> files = new ArrayList<>();
    List<Found> all = Parallel.map(paths, path -> inspect(fs, path));
    // A split sees only the files near its rows, so a compaction's inputs must be left out here.
    Set<List<String>> replaced = new HashSet<>();
    for (Found found : all) {
      found.replaced().forEach(name -> replaced.add(List.of(found.file().family(), name)));
    }
    for (Found found : all) {
      families.put(found.file().family(), found.options());
      if (found.hasCells()
          && !replaced.contains(List.of(found.file().family(), found.file().name()))) {
        files.add(found.file());
      }
    }
    return Optional.of(
        Source.ofHBase(
            "folder " + FileSystems.display(folder),
            folder,
            families.entrySet().stream()
                .map(family -> new Family(family.getKey(), family.getValue(), EVERY_VERSION))
                .toList(),
            gapsBetween(files),
            files,
            MobOpener.NONE));
  }

  private static List<Path> familyFolders(FileSystem fs, Path folder) throws IOException {
    return Arrays.stream(fs.listStatus(folder))
        .filter(FileStatus::isDirectory)
        .map(FileStatus::getPath)
        .filter(path -> Family.isValidName(path.getName()))
        .toList();
  }

  private static List<Path> visibleFiles(FileSystem fs, Path directory) throws IOException {
    return Arrays.stream(fs.listStatus(directory))
        .filter(FileStatus::isFile)
        .map(FileStatus::getPath)
        .filter(path -> !FileSystems.isHidden(path))
        .sorted()
        .toList();
  }

  private static Found inspect(FileSystem fs, Path path) throws IOException {
    try (HFileReader reader = HFileReader.open(fs, path)) {
      KeyRange rows = KeyRange.closed(reader.firstRow(), reader.lastRow());
      String family = path.getParent().getName();
      return new Found(
          new HBaseFile(
              family, path.getName(), List.of(path), reader.length(), rows, FilePart.LOOSE),
          HFileOptions.DEFAULT
              .withEncoding(reader.encoding())
              .withCompression(reader.compression().orWritable()),
          reader.cellCount() != 0,
          reader.info().replacedFiles());
    }
  }

  /** A folder has no regions of its own, so one begins wherever that cuts no file. */
  private static SplitPoints gapsBetween(List<HBaseFile> files) {
    List<KeyRange> ranges =
        files.stream().map(HBaseFile::range).sorted(Comparator.comparing(KeyRange::start)).toList();
    List<ByteString> starts = new ArrayList<>();
    for (int i = 1, furthest = 0; i < ranges.size(); i++) {
      if (ranges.get(furthest).endsBefore(ranges.get(i).start())) {
        starts.add(ranges.get(i).start());
      }
      if (ranges.get(i).compareStops(ranges.get(furthest)) > 0) {
        furthest = i;
      }
    }
    return SplitPoints.of(starts);
  }
}
