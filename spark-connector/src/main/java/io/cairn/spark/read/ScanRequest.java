package io.cairn.spark.read;

import static java.util.stream.Collectors.joining;

import io.cairn.cell.KeyRanges;
import io.cairn.cell.SplitPoints;
import io.cairn.mirror.MirrorUse;
import io.cairn.plan.Projection;
import io.cairn.plan.ScanPlan;
import io.cairn.plan.ScanSpec;
import io.cairn.schema.Condition;
import java.util.List;
import java.util.Optional;

/** What is read of a table. Equal requests give equal rows, so Spark can reuse their exchanges. */
public record ScanRequest(
    ScannedTable table,
    ScanSpec spec,
    Projection projection,
    Condition filter,
    RowLimit limit,
    Optional<Long> splitBytes,
    MirrorUse mirrorUse) {
  private static final int MOST_SHOWN = 8;
  private static final int LONGEST_SHOWN = 200;

  public ScanRequest withKeys(KeyRanges keys) {
    return new ScanRequest(
        table, spec.withKeys(keys), projection, filter, limit, splitBytes, mirrorUse);
  }

  public ScanRequest select(List<String> columns) {
    return new ScanRequest(
        table, spec, projection.select(columns), filter, limit, splitBytes, mirrorUse);
  }

  ScanRequest withFilter(Condition filter) {
    return new ScanRequest(table, spec, projection, filter, limit, splitBytes, mirrorUse);
  }

  ScanRequest withLimit(RowLimit limit) {
    return new ScanRequest(table, spec, projection, filter, limit, splitBytes, mirrorUse);
  }

  public ScanPlan plan() {
    return ScanPlan.of(table.source(), spec, projection, filter);
  }

  /** The regions and ranges, as EXPLAIN shows them. */
  public String describeKeys() {
    KeyRanges keys = spec.keys();
    SplitPoints regions = table.source().regions();
    return "Regions: %s of %s, KeyRanges: %s"
        .formatted(
            regions.ranges().stream().filter(keys::overlaps).count(),
            regions.rangeCount(),
            keys.equals(KeyRanges.ALL) ? "all" : show(keys.ranges()));
  }

  /** The start of a list, for EXPLAIN. */
  public static String show(List<?> items) {
    int hidden = items.size() - MOST_SHOWN;
    return items.isEmpty()
        ? "none"
        : items.stream()
            .limit(MOST_SHOWN)
            .map(String::valueOf)
            .map(
                text ->
                    text.length() > LONGEST_SHOWN ? text.substring(0, LONGEST_SHOWN) + "..." : text)
            .collect(joining(", ", "", hidden > 0 ? " and " + hidden + " more" : ""));
  }
}
