package io.cairn.plan;

import io.cairn.cell.ByteBuilder;
import io.cairn.cell.SortedKeys;
import io.cairn.cell.SplitPoints;
import io.cairn.hfile.ReadCounts;
import io.cairn.table.NewFile;
import io.cairn.write.PackedRow;
import io.cairn.write.RowSink;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * Works out the {@linkplain io.cairn.table.Gains gains} of a statement's files from its sorted
 * rows. A statement deletes only rows that it has read, and updates one by deleting it and writing
 * it again. So only the other rows need be looked up, and bloom filters answer for most of those.
 */
public final class GainCounter implements RowSink {
  private static final int KEYS_AT_ONCE = 16_384;

  private final ScanSplit before;
  private final SplitPoints regions;
  private final Configuration conf;
  private final Map<Integer, Long> gainsByRegion = new HashMap<>();
  private final SortedKeys inserted = new SortedKeys();
  private final ByteBuilder lastKey = new ByteBuilder();
  private boolean lastIsDeleted;
  private int region = -1;
  private long gain;

  /**
   * @param before from {@link #rowsOf}
   * @param regions those at which the files are cut
   */
  public GainCounter(ScanSplit before, SplitPoints regions, Configuration conf) {
    this.before = before;
    this.regions = regions;
    this.conf = conf;
  }

  /** The rows of a typed table, or null unless they are those of its first family's slices. */
  public static @Nullable ScanSplit rowsOf(Source table) {
    ScanPlan plan = ScanPlan.of(table, ScanSpec.all(), new Projection(table.schema(), List.of()));
    boolean countable =
        plan.families().size() == 1 && plan.files().stream().allMatch(TableFile.class::isInstance);
    return countable ? plan.whole() : null;
  }

  /** Deletions come first among the rows of a key. */
  @Override
  public void accept(PackedRow row) throws IOException {
    if (!row.key().contentEquals(lastKey.view())) {
      startKey(row);
    } else if (lastIsDeleted && !row.isDeletion()) {
      lastIsDeleted = false;
      gain++;
    }
  }

  private void startKey(PackedRow row) throws IOException {
    int holder = regions.indexOf(row.key());
    if (holder != region || inserted.size() == KEYS_AT_ONCE) {
      settle();
      region = holder;
    }
    lastKey.clear().put(row.key());
    lastIsDeleted = row.isDeletion();
    if (lastIsDeleted) {
      gain--;
    } else {
      inserted.add(row.key());
    }
  }

  private void settle() throws IOException {
    gain += inserted.size() == 0 ? 0 : inserted.size() - countExisting();
    gainsByRegion.merge(region, gain, Long::sum);
    inserted.clear();
    gain = 0;
  }

  private long countExisting() throws IOException {
    long rows = 0;
    try (BatchReader existing = before.openBatches(inserted, conf, new ReadCounts())) {
      while (existing.next()) {
        rows += existing.batch().size();
      }
    }
    return rows;
  }

  /** The files of all rows, with a gain where a region has but one in the first family. */
  public List<NewFile> finish(List<NewFile> files) throws IOException {
    settle();
    String family = before.families().get(0).name();
    Map<Integer, Integer> fileCounts = new HashMap<>();
    files.stream()
        .filter(file -> file.family().equals(family))
        .forEach(file -> fileCounts.merge(regionOf(file), 1, Integer::sum));
    return files.stream()
        .map(
            file ->
                file.family().equals(family) && fileCounts.getOrDefault(regionOf(file), 0) == 1
                    ? file.gaining(gainsByRegion.getOrDefault(regionOf(file), 0L))
                    : file)
        .toList();
  }

  private int regionOf(NewFile file) {
    return regions.indexOf(file.range().start().view());
  }
}
