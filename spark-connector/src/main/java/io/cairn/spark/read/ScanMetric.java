package io.cairn.spark.read;

import io.cairn.hfile.ReadCounts;
import io.cairn.plan.Source;
import io.cairn.plan.Split;
import io.cairn.spark.vector.MirrorBatches;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.connector.metric.CustomMetric;
import org.apache.spark.sql.connector.metric.CustomTaskMetric;

/** What the Spark UI shows of a scan. */
public enum ScanMetric {
  FILES_READ("files read"),
  FILES_SKIPPED("files skipped"),
  BLOCKS_READ("data blocks read"),
  BLOCKS_SKIPPED("data blocks skipped by bloom filters"),
  READS("reads of data blocks"),
  INDEX_ROWS("rows found by indexes"),
  MIRROR_ROWS("rows read from the mirror"),
  MIRROR_CHANGES("changed rows laid over the mirror"),
  GROUPS_SKIPPED("row groups skipped by statistics"),
  BYTES_READ("bytes read"),
  BYTES_SKIPPED("bytes skipped");

  private record Value(String name, long value) implements CustomTaskMetric {}

  private final String description;

  ScanMetric(String description) {
    this.description = description;
  }

  static CustomMetric[] supported() {
    return Stream.of(values()).map(ScanMetric::declaration).toArray(CustomMetric[]::new);
  }

  public static List<CustomMetric> ofLookups() {
    return Stream.of(FILES_READ, BLOCKS_READ, BLOCKS_SKIPPED, READS, MIRROR_ROWS, BYTES_READ)
        .map(ScanMetric::declaration)
        .toList();
  }

  private CustomMetric declaration() {
    return this == BYTES_READ || this == BYTES_SKIPPED
        ? new SizeMetric(name(), description)
        : new CountMetric(name(), description);
  }

  public static CustomTaskMetric[] ofTask(ReadCounts counts) {
    return new CustomTaskMetric[] {
      FILES_READ.is(counts.files()),
      BLOCKS_READ.is(counts.blocks()),
      BLOCKS_SKIPPED.is(counts.bloomSkips()),
      READS.is(counts.reads()),
      INDEX_ROWS.is(counts.candidates()),
      BYTES_READ.is(counts.bytes())
    };
  }

  public static CustomTaskMetric[] ofTask(ReadCounts counts, MirrorBatches.Counts mirror) {
    return Stream.concat(
            Stream.of(ofTask(counts)),
            Stream.of(
                MIRROR_ROWS.is(mirror.storedRows),
                MIRROR_CHANGES.is(mirror.changedRows),
                GROUPS_SKIPPED.is(mirror.skippedGroups)))
        .toArray(CustomTaskMetric[]::new);
  }

  /** What no task is given. */
  static CustomTaskMetric[] ofPlan(Source source, List<SplitGroup> groups) {
    List<Split> splits = groups.stream().flatMap(group -> group.splits().stream()).toList();
    long files = splits.stream().flatMap(split -> split.files().stream()).distinct().count();
    long planned = splits.stream().mapToLong(Split::bytes).sum();
    long stored = source.bytes();
    return new CustomTaskMetric[] {
      FILES_SKIPPED.is(source.files().size() - files),
      BYTES_SKIPPED.is(Math.max(0, stored - planned))
    };
  }

  private CustomTaskMetric is(long value) {
    return new Value(name(), value);
  }
}
