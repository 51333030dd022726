package io.cairn.mr;

import io.cairn.error.UsageException;
import io.cairn.load.ColumnOptions;
import io.cairn.load.FieldNames;
import io.cairn.load.Loader;
import io.cairn.load.RowOptions;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The flags that say how records become rows. */
@Command(optionListHeading = "Columns and rows")
final class RowFlags {
  @Option(
      names = "--key",
      paramLabel = "KEY",
      description =
          "The columns that identify a row, in sort order: 'id', 'caller, start desc',"
              + " 'reverse(id)' or 'bucket(5, caller), caller, start'.")
  private @Nullable String key;

  @Option(
      names = "--schema",
      paramLabel = "DDL",
      description = "All columns: 'id string, charge decimal(10,2)'. Default: inferred.")
  private @Nullable String ddl;

  @Option(
      names = "--types",
      paramLabel = "DDL",
      description = "The types of some columns; the others are inferred.")
  private @Nullable String types;

  @Option(
      names = "--rename",
      split = ",",
      paramLabel = "FIELD=COLUMN",
      description = "Load a field under another name.")
  private Map<String, String> renames = new LinkedHashMap<>();

  @Option(names = "--skip", split = ",", paramLabel = "FIELD", description = "Leave a field out.")
  private List<String> skipped = new ArrayList<>();

  @Option(
      names = "--family",
      split = ",",
      paramLabel = "COLUMN=FAMILY",
      description = "Store a column in another family than d.")
  private Map<String, String> families = new LinkedHashMap<>();

  @Option(
      names = "--duplicates",
      paramLabel = "RULE",
      description = "For different rows with one key: error (default), first, last, latest:COLUMN.")
  private @Nullable String duplicates;

  @Option(
      names = "--nulls",
      paramLabel = "RULE",
      description = "What NULL does to a column's older value: clear (default) or keep.")
  private @Nullable String nulls;

  @Option(
      names = "--timestamp",
      paramLabel = "MS",
      description = "The timestamp of all cells. Default: now, and later than any earlier default.")
  private @Nullable Long timestamp;

  @Option(
      names = "--timestamp-column",
      paramLabel = "COLUMN",
      description = "The column that gives each row's cells their timestamp.")
  private @Nullable String timestampColumn;

  @Option(
      names = "--max-bad-records",
      paramLabel = "N",
      description = "Put up to N bad records into reject files instead of failing.")
  private long maxBadRecords;

  ColumnOptions columnOptions() {
    return new ColumnOptions(key, ddl, types, families, new FieldNames(renames, skipped));
  }

  /** The flags, and for those that are not given, the table's properties. */
  RowOptions rowOptions(Map<String, String> properties) {
    if (timestamp != null && timestampColumn != null) {
      throw new UsageException("give only one of --timestamp and --timestamp-column");
    }
    return RowOptions.parse(
        duplicates == null ? properties.get(RowOptions.DUPLICATES) : duplicates,
        nulls == null ? properties.get(RowOptions.NULLS) : nulls,
        timestamp == null && timestampColumn == null
            ? properties.get(RowOptions.TIMESTAMP_COLUMN)
            : timestampColumn);
  }

  boolean choosesNulls() {
    return nulls != null;
  }

  Loader.Settings settings() {
    return new Loader.Settings(
        maxBadRecords, timestamp == null ? OptionalLong.empty() : OptionalLong.of(timestamp), true);
  }
}
