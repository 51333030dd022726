package io.cairn.load;

import io.cairn.error.Names;
import io.cairn.error.UsageException;
import io.cairn.write.Duplicates;
import io.cairn.write.Nulls;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a typed load does with its rows.
 *
 * @param latestColumn the column that settles {@link Duplicates#LATEST}
 * @param timestampColumn the column that gives each row's cells their timestamp
 */
public record RowOptions(
    Duplicates duplicates,
    @Nullable String latestColumn,
    Nulls nulls,
    @Nullable String timestampColumn) {

  /** Different rows with one key fail the load, and NULL clears its column. */
  public static final RowOptions DEFAULT =
      new RowOptions(Duplicates.ERROR, null, Nulls.CLEAR, null);

  // The names under which a table's properties hold these options.
  /**
   * @hidden
   */
  public static final String DUPLICATES = "duplicates";

  /**
   * @hidden
   */
  public static final String NULLS = "nulls";

  /**
   * @hidden
   */
  public static final String TIMESTAMP_COLUMN = "timestamp-column";

  private enum NullRule {
    CLEAR,
    KEEP
  }

  /** {@link Duplicates#LATEST} needs its column, and no other rule takes one. */
  public RowOptions {
    if ((duplicates == Duplicates.LATEST) != (latestColumn != null)) {
      throw new UsageException(
          latestColumn == null
              ? "the rule LATEST for duplicates needs a column"
              : "the rule " + duplicates + " for duplicates takes no column");
    }
  }

  /**
   * These options for files that are bound for HBase, where only a marker clears a column.
   *
   * @param nullsGiven whether the user has chosen the rule for NULLs
   * @hidden
   */
  public RowOptions forHBase(boolean deleteMarkers, boolean nullsGiven) {
    if (nullsGiven && deleteMarkers != (nulls == Nulls.CLEAR)) {
      throw new UsageException(
          deleteMarkers
              ? "delete-markers makes a NULL clear its column, so it cannot go with nulls=keep"
              : "in files for HBase a NULL clears its column only with delete-markers");
    }
    return deleteMarkers
        ? new RowOptions(duplicates, latestColumn, Nulls.MARK, timestampColumn)
        : this;
  }

  /** The options that a table's properties hold. */
  static RowOptions of(Map<String, String> properties) {
    return parse(
        properties.get(DUPLICATES), properties.get(NULLS), properties.get(TIMESTAMP_COLUMN));
  }

  /** Reads the settings that users give; each is null if it is not given. */
  public static RowOptions parse(
      @Nullable String duplicates, @Nullable String nulls, @Nullable String timestampColumn) {
    String text = Objects.requireNonNullElse(duplicates, "error");
    String[] rule = text.split(":", 2);
    Duplicates winner =
        switch (rule[0].toLowerCase(Locale.ROOT) + (rule.length > 1 ? ":" : "")) {
          case "error" -> Duplicates.ERROR;
          case "first" -> Duplicates.FIRST;
          case "last" -> Duplicates.LAST;
          case "latest:" -> Duplicates.LATEST;
          default ->
              throw Names.unknown(
                  "rule for duplicates", text, List.of("error", "first", "last", "latest:COLUMN"));
        };
    return new RowOptions(
        winner,
        rule.length > 1 ? rule[1] : null,
        nulls == null || Names.parse(NullRule.class, "rule for NULLs", nulls) == NullRule.CLEAR
            ? Nulls.CLEAR
            : Nulls.KEEP,
        timestampColumn);
  }
}
