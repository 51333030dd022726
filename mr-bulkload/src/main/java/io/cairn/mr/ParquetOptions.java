package io.cairn.mr;

import io.cairn.parquet.ExportSetting;
import io.cairn.parquet.ExportSettings;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The flags of an export to Parquet. {@link ExportSettings} reads their values. */
@Command(optionListHeading = "Parquet")
final class ParquetOptions {
  @Option(
      names = "--layout",
      paramLabel = "LAYOUT",
      description =
          "cells: a row for each version of each cell, the default without a schema."
              + " rows: a row for each key; without a schema, with a map for each family.")
  private @Nullable String layout;

  @Option(
      names = "--columns",
      paramLabel = "A,B,C",
      description = "Only these columns; without a schema, each FAMILY or FAMILY:QUALIFIER.")
  private @Nullable String columns;

  @Option(names = "--start", paramLabel = "K", description = "Begin at this key.")
  private @Nullable String start;

  @Option(names = "--stop", paramLabel = "K", description = "End before this key.")
  private @Nullable String stop;

  @Option(
      names = "--min-timestamp",
      paramLabel = "TIME",
      description = "Only cells from this time on: epoch milliseconds, or 2024-05-01T12:00:00Z.")
  private @Nullable String minTimestamp;

  @Option(names = "--max-timestamp", paramLabel = "TIME", description = "Only cells before it.")
  private @Nullable String maxTimestamp;

  @Option(
      names = "--file-size",
      paramLabel = "SIZE",
      description = "Begin another file at this size. Default: 256m.")
  private @Nullable String fileSize;

  @Option(
      names = "--max-bad-records",
      paramLabel = "N",
      description = "Leave out and list up to N cells or keys that do not fit the mapping.")
  private @Nullable String maxBadRecords;

  @Option(
      names = "--incremental",
      description = "Update an earlier export in OUT: rewrite only the key ranges that changed.")
  private boolean incremental;

  ExportSettings settings(@Nullable String compression, boolean overwrite) {
    Map<ExportSetting, String> given = new EnumMap<>(ExportSetting.class);
    given.put(ExportSetting.LAYOUT, layout);
    given.put(ExportSetting.COLUMNS, columns);
    given.put(ExportSetting.START, start);
    given.put(ExportSetting.STOP, stop);
    given.put(ExportSetting.MIN_TIMESTAMP, minTimestamp);
    given.put(ExportSetting.MAX_TIMESTAMP, maxTimestamp);
    given.put(ExportSetting.COMPRESSION, compression);
    given.put(ExportSetting.FILE_SIZE, fileSize);
    given.put(ExportSetting.MAX_BAD_RECORDS, maxBadRecords);
    given.put(ExportSetting.INCREMENTAL, Boolean.toString(incremental));
    given.put(ExportSetting.OVERWRITE, Boolean.toString(overwrite));
    given.values().removeIf(Objects::isNull);
    return new ExportSettings(given);
  }
}
