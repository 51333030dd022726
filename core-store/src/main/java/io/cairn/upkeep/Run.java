package io.cairn.upkeep;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import io.cairn.cell.KeyRange;
import io.cairn.cell.KeyRanges;
import io.cairn.hfile.HFileReader;
import io.cairn.plan.TableFile;
import io.cairn.table.DataFile;
import io.cairn.table.Slice;
import io.cairn.table.TableLayout;
import io.cairn.table.TableVersion;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;

/**
 * A region's slices of one rank, in all families: what one write, flush or compaction has left.
 *
 * @param bytes about how much of their files lies in the region
 * @param rows about how many rows it has there, in the family that has the most
 */
record Run(List<Slice> slices, long bytes, long rows) {
  static int count(TableVersion version, KeyRange region) {
    return byRank(version, region).size();
  }

  /** Oldest first. It reads the index of a file only if that reaches beyond the region. */
  static List<Run> allIn(
      TableVersion version, KeyRange region, TableLayout table, Configuration conf)
      throws IOException {
    List<Run> runs = new ArrayList<>();
    for (List<Slice> slices : byRank(version, region)) {
      long bytes = 0;
      Map<String, Long> rows = new HashMap<>();
      for (Slice slice : slices) {
        DataFile file = slice.file();
        long part = bytesOf(slice, slice.range().intersect(region), table, conf);
        bytes += part;
        rows.merge(
            file.family(), Math.round((double) part / file.length() * file.rowCount()), Long::sum);
      }
      runs.add(new Run(slices, bytes, Collections.max(rows.values())));
    }
    return runs;
  }

  static long bytes(List<Run> runs) {
    return runs.stream().mapToLong(Run::bytes).sum();
  }

  long rank() {
    return slices.get(0).write().rank();
  }

  KeyRanges keys() {
    return new KeyRanges(slices.stream().map(Slice::range).toList());
  }

  private static Collection<List<Slice>> byRank(TableVersion version, KeyRange region) {
    return version.slices().overlapping(region).stream()
        .collect(groupingBy(slice -> slice.write().rank(), TreeMap::new, toList()))
        .values();
  }

  private static long bytesOf(Slice slice, KeyRange rows, TableLayout table, Configuration conf)
      throws IOException {
    if (!slice.partial() && rows.equals(slice.range())) {
      return slice.file().length();
    }
    try (HFileReader reader = TableFile.of(table, slice).open(conf)) {
      return reader.sizeOf(rows);
    }
  }
}
