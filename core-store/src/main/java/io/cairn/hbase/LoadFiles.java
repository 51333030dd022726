package io.cairn.hbase;

import static java.util.stream.Collectors.groupingBy;

import io.cairn.cell.ByteString;
import io.cairn.cell.SplitPoints;
import io.cairn.fs.FileSystems;
import io.cairn.hfile.CellExtra;
import io.cairn.table.Family;
import io.cairn.table.NewFile;
import io.cairn.write.RegionWriter;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** How the jobs of an export write HFiles: each attempt into a folder of its own. */
record LoadFiles(List<Family> families, SplitPoints regions, Path scratch) implements Serializable {
  /** What one attempt wrote. */
  record Written(long rows, Path folder, List<NewFile> files) implements Serializable {}

  Path newPlace() {
    return new Path(scratch, UUID.randomUUID().toString());
  }

  RegionWriter open(Path folder, Set<CellExtra> extras, Configuration conf) throws IOException {
    // No file is rolled for its size: HBase splits a large region, but refuses too many files.
    return new RegionWriter(
        FileSystems.of(folder, conf), folder, families, regions, extras, Long.MAX_VALUE);
  }

  /**
   * One in every so many of some sorted keys, but no more in a region than HBase's loader takes.
   */
  List<ByteString> cutsAmong(List<ByteString> keys, int keysPerCut) {
    List<ByteString> cuts = new ArrayList<>();
    for (List<ByteString> inRegion :
        keys.stream().collect(groupingBy(key -> regions.indexOf(key.view()))).values()) {
      int pieces = Math.min(LoadTarget.MOST_FILES, 1 + inRegion.size() / keysPerCut);
      cuts.addAll(evenly(inRegion, pieces));
    }
    return cuts;
  }

  /** Those of some sorted keys that cut them into at most so many even pieces. */
  static List<ByteString> evenly(List<ByteString> keys, int pieces) {
    return IntStream.range(1, keys.isEmpty() ? 1 : pieces)
        .mapToObj(i -> keys.get((int) ((long) i * keys.size() / pieces)))
        .toList();
  }
}
