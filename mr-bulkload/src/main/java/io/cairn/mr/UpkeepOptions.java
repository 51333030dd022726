package io.cairn.mr;

import io.cairn.error.UsageException;
import io.cairn.upkeep.Setting;
import io.cairn.upkeep.UpkeepSettings;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The flags for upkeep. A new table keeps them as properties; for another they count once. */
@Command(optionListHeading = "Upkeep")
public final class UpkeepOptions {
  private final Map<String, String> given = new HashMap<>();

  @Option(
      names = "--auto-compact",
      paramLabel = "true|false",
      description = "Whether a write is followed by the compactions that are due. Default: true.")
  void autoCompact(@Nullable String value) {
    set(Setting.AUTO_COMPACT, value);
  }

  @Option(
      names = "--compaction-min-files",
      paramLabel = "N",
      description = "A region is due from this many files of a family. Default: 5.")
  void minFiles(@Nullable String value) {
    set(Setting.COMPACTION_MIN_FILES, value);
  }

  @Option(
      names = "--compaction-max-files",
      paramLabel = "N",
      description = "The most files that a minor compaction takes. Default: 10.")
  void maxFiles(@Nullable String value) {
    set(Setting.COMPACTION_MAX_FILES, value);
  }

  @Option(
      names = "--compaction-ratio",
      paramLabel = "X",
      description = "It takes no file over X times the others together. Default: 1.2.")
  void ratio(@Nullable String value) {
    set(Setting.COMPACTION_RATIO, value);
  }

  @Option(
      names = "--compaction-max-overlap",
      paramLabel = "X",
      description = "Rewrite a region once this share of its rows has changed. Default: 0.15.")
  void maxOverlap(@Nullable String value) {
    set(Setting.COMPACTION_MAX_OVERLAP, value);
  }

  @Option(
      names = "--major-compaction-period",
      paramLabel = "TIME",
      description = "Rewrite a changed region this often; 0 for never. Default: 7d.")
  void majorPeriod(@Nullable String value) {
    set(Setting.MAJOR_COMPACTION_PERIOD, value);
  }

  @Option(
      names = "--stall-files",
      paramLabel = "N",
      description = "Single-row writes wait while a region has this many files. Default: 16.")
  void stallFiles(@Nullable String value) {
    set(Setting.STALL_FILES, value);
  }

  @Option(
      names = "--split-policy",
      paramLabel = "POLICY",
      description = "size (default), prefix:LENGTH, delimiter:TEXT or disabled.")
  void splitPolicy(@Nullable String value) {
    set(Setting.SPLIT_POLICY, value);
  }

  @Option(
      names = "--max-region-size",
      paramLabel = "SIZE",
      description = "A larger region is split. Default: 10g.")
  void maxRegionSize(@Nullable String value) {
    set(Setting.MAX_REGION_SIZE, value);
  }

  @Option(
      names = "--retention",
      paramLabel = "TIME",
      description = "How long vacuum keeps old versions. Default: 7d.")
  void retention(@Nullable String value) {
    set(Setting.RETENTION, value);
  }

  @Option(
      names = "--mirror",
      paramLabel = "auto|true|false",
      description =
          "With true, each major compaction makes or refreshes the mirror. Default: auto, which keeps"
              + " a mirror that exists.")
  void mirror(@Nullable String value) {
    set(Setting.MIRROR, value);
  }

  private void set(Setting setting, @Nullable String value) {
    given.compute(setting.toString(), (name, before) -> value);
  }

  /** For a load that makes a folder of HFiles. */
  void requireNone() {
    if (!given.isEmpty()) {
      throw new UsageException("the flags for compaction, splits and vacuum are for tables");
    }
  }

  /** Those that are given, as table properties. A bad value is an error. */
  public Map<String, String> settings() {
    UpkeepSettings.of(given);
    return Map.copyOf(given);
  }
}
