package io.cairn.upkeep;

import static io.cairn.upkeep.Setting.AUTO_COMPACT;
import static io.cairn.upkeep.Setting.COMPACTION_MAX_FILES;
import static io.cairn.upkeep.Setting.COMPACTION_MAX_OVERLAP;
import static io.cairn.upkeep.Setting.COMPACTION_MIN_FILES;
import static io.cairn.upkeep.Setting.COMPACTION_RATIO;
import static io.cairn.upkeep.Setting.MAJOR_COMPACTION_PERIOD;
import static io.cairn.upkeep.Setting.MAX_REGION_SIZE;
import static io.cairn.upkeep.Setting.RETENTION;
import static io.cairn.upkeep.Setting.SPLIT_POLICY;
import static io.cairn.upkeep.Setting.STALL_FILES;

import io.cairn.cell.KeyRange;
import io.cairn.error.Names;
import io.cairn.error.Quantities;
import io.cairn.table.TableVersion;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;

/**
 * The values of each {@link Setting}. Files are counted by region, and those of one write as one.
 *
 * @param autoCompact whether writes and flushes are followed by the compactions that are due
 * @param maxFiles the most that a minor compaction takes; a region with as many is always due
 * @param ratio a minor compaction takes no file larger than this many times the others together
 * @param maxOverlap the share of a region's rows that bulk writes may lay over the rest
 * @param majorPeriod zero for never
 */
public record UpkeepSettings(
    boolean autoCompact,
    int minFiles,
    int maxFiles,
    double ratio,
    double maxOverlap,
    Duration majorPeriod,
    Mirroring mirror,
    int stallFiles,
    SplitPolicy splitPolicy,
    long splitBytes,
    Duration retention) {

  /** A table's own settings. */
  public static UpkeepSettings of(TableVersion version) {
    return of(version.descriptor().properties());
  }

  /** The same, but for those that are given. */
  static UpkeepSettings of(TableVersion version, Map<String, String> given) {
    Map<String, String> all = new HashMap<>(version.descriptor().properties());
    all.putAll(given);
    return of(all);
  }

  /** Other properties are ignored. A limit that is below the one before it counts as that one. */
  public static UpkeepSettings of(Map<String, String> properties) {
    int most = Quantities.count(COMPACTION_MAX_FILES, COMPACTION_MAX_FILES.in(properties), 2);
    int least = Quantities.count(COMPACTION_MIN_FILES, COMPACTION_MIN_FILES.in(properties), 2);
    int stall = Quantities.count(STALL_FILES, STALL_FILES.in(properties), 2);
    return new UpkeepSettings(
        Quantities.flag(AUTO_COMPACT, AUTO_COMPACT.in(properties)),
        least,
        Math.max(least, most),
        Quantities.ratio(COMPACTION_RATIO, COMPACTION_RATIO.in(properties)),
        Quantities.ratio(COMPACTION_MAX_OVERLAP, COMPACTION_MAX_OVERLAP.in(properties)),
        Quantities.duration(MAJOR_COMPACTION_PERIOD, MAJOR_COMPACTION_PERIOD.in(properties)),
        Names.parse(Mirroring.class, "value of mirror", Setting.MIRROR.in(properties)),
        Math.max(stall, Math.max(least, most)),
        SplitPolicy.parse(SPLIT_POLICY.in(properties)),
        Quantities.bytes(MAX_REGION_SIZE, MAX_REGION_SIZE.in(properties)),
        Quantities.duration(RETENTION, RETENTION.in(properties)));
  }

  /**
   * Whether files have piled up in a region so far that a flush should wait for a compaction, of
   * which one is then certain to be due. Opens no file.
   */
  public boolean stalls(TableVersion version, KeyRange region) {
    return autoCompact && Run.count(version, region) >= stallFiles;
  }
}
