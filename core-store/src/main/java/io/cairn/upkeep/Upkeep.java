package io.cairn.upkeep;

import io.cairn.cell.ByteString;
import io.cairn.cell.KeyRange;
import io.cairn.cell.KeyRanges;
import io.cairn.cell.SplitPoints;
import io.cairn.error.Failures;
import io.cairn.error.UsageException;
import io.cairn.plan.Workers;
import io.cairn.table.Amendment;
import io.cairn.table.Commit;
import io.cairn.table.TableLog;
import io.cairn.table.TableVersion;
import io.cairn.write.KeySample;
import io.cairn.write.SplitChoice;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * Compacts, splits and merges the regions of a table. Any number of threads and processes may do so
 * at once, beside any reader or writer, none of which it can make fail.
 *
 * @param workers run the compactions
 * @param given settings that take the place of the table's own
 * @param settledRank files up to this rank are left alone
 * @param unflushed see {@link #knowingUnflushed}; null if the log is to be read for it
 */
public record Upkeep(
    TableLog log,
    Configuration conf,
    Workers workers,
    Map<String, String> given,
    long settledRank,
    @Nullable Unflushed unflushed) {
  /** What an embedded writer knows, which is all there is only while it has the table. */
  record Unflushed(String writer, LongSupplier oldest) {}

  /** Upkeep by the table's settings, on all the cores of this process. */
  public static Upkeep of(TableLog log, Configuration conf) {
    return new Upkeep(log, conf, Workers.THREADS, Map.of(), 0, null);
  }

  public Upkeep on(Workers workers) {
    return new Upkeep(log, conf, workers, given, settledRank, unflushed);
  }

  /** Refuses a bad value at once. */
  public Upkeep with(Map<String, String> settings) {
    UpkeepSettings.of(settings);
    return new Upkeep(log, conf, workers, Map.copyOf(settings), settledRank, unflushed);
  }

  /**
   * For the table's embedded writer, which can tell the earliest timestamp of any cell that it has
   * yet to commit, or the greatest {@code long} if there is none. Markers from then on are kept.
   */
  public Upkeep knowingUnflushed(String writer, LongSupplier oldest) {
    return new Upkeep(log, conf, workers, given, settledRank, new Unflushed(writer, oldest));
  }

  /**
   * Upkeep beside a compaction that is under way: it merges only files that were committed after a
   * version, and splits nothing.
   */
  public Upkeep after(long version) {
    return new Upkeep(log, conf, workers, given, version, unflushed);
  }

  UpkeepSettings settings(TableVersion version) {
    return UpkeepSettings.of(version, given);
  }

  /** Splits those regions with any of the keys that are too large, and compacts those due. */
  public Compacted runDue(KeyRanges keys, Occasion occasion) throws IOException {
    boolean asked = occasion == Occasion.MINOR || occasion == Occasion.MAJOR;
    return asked || settings(log.latest()).autoCompact()
        ? new Compactor(this, occasion).compact(keys)
        : Compacted.nothing(splitOversized(keys).number());
  }

  TableVersion splitOversized(KeyRanges keys) throws IOException {
    TableVersion version = log.latest();
    return settledRank > 0
        ? version
        : amend(
            version,
            new Splitter(log.layout(), version, settings(version), conf).ofOversized(keys));
  }

  /**
   * What is due after a bulk write of these keys. The write has committed and must not seem to have
   * failed, so a failure is only told to {@code warn}.
   */
  public Compacted afterWrite(KeyRanges written, Consumer<String> warn) {
    try {
      return runDue(written, Occasion.BULK_WRITE);
    } catch (Exception | OutOfMemoryError e) {
      warn.accept(
          "the write to %s is committed, but the compaction after it failed: %s"
              .formatted(log.layout(), Failures.describe(e)));
      return Compacted.NOTHING;
    }
  }

  /** Begins a region at each of the keys. */
  public TableVersion split(SplitPoints keys) throws IOException {
    TableVersion version = log.latest();
    return amend(version, keys.without(version.regions()));
  }

  /** Splits at the keys that a user has given, or else each region of a range in its middle. */
  public TableVersion split(SplitChoice keys, KeyRange range) throws IOException {
    if (!keys.isGiven()) {
      return halve(KeyRanges.of(range));
    }
    if (!range.equals(KeyRange.ALL)) {
      throw new UsageException("give either the keys to split at, or a range of regions to halve");
    }
    return split(keys.resolve(log.latest().descriptor().schema(), KeySample.EMPTY));
  }

  /** Splits each region with any of the keys in its middle, unless it is a single block. */
  public TableVersion halve(KeyRanges keys) throws IOException {
    TableVersion version = log.latest();
    return amend(
        version, new Splitter(log.layout(), version, settings(version), conf).ofHalves(keys));
  }

  private TableVersion amend(TableVersion version, SplitPoints cuts) throws IOException {
    return cuts.keys().isEmpty()
        ? version
        : log.commit(Commit.amend(version, Amendment.split(cuts)));
  }

  /** Makes one region of all those that have any key of the range. */
  public TableVersion merge(KeyRange range) throws IOException {
    TableVersion version = log.latest();
    List<ByteString> inner =
        version.regions().overlapping(KeyRanges.of(range)).stream()
            .skip(1)
            .map(KeyRange::start)
            .toList();
    return inner.isEmpty()
        ? version
        : log.commit(Commit.amend(version, Amendment.mergeRegions(SplitPoints.of(inner))));
  }
}
