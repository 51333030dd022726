package io.cairn.write;

import io.cairn.cell.BinaryText;
import io.cairn.cell.ByteString;
import io.cairn.cell.SplitPoints;
import io.cairn.error.Names;
import io.cairn.error.UsageException;
import io.cairn.fs.TextFiles;
import io.cairn.schema.KeyText;
import io.cairn.schema.Schema;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * What the user says about regions: their split keys, their number, or nothing.
 *
 * @param keys each a value of the first key column, or raw key text with {@code \xNN}
 * @param regions zero if not given
 */
public record SplitChoice(List<String> keys, int regions, SplitAlgorithm algorithm) {
  public static final SplitChoice NONE = new SplitChoice(List.of(), 0, SplitAlgorithm.SAMPLE);
  public static final int MOST_REGIONS = 100_000;

  private static final long DEFAULT_REGION_BYTES = 512L << 20;
  private static final int MOST_DEFAULT_REGIONS = 2048;
  private static final int MOST_BUCKET_REGIONS = 256;

  public SplitChoice {
    keys = List.copyOf(keys);
    if (regions < 0 || regions > MOST_REGIONS || keys.size() >= MOST_REGIONS) {
      throw new UsageException("a table has from 1 to 100,000 regions");
    }
  }

  /** Reads the settings that users give; each is null if it is not given. */
  public static SplitChoice parse(
      @Nullable String splits,
      @Nullable String splitsFile,
      @Nullable Integer regions,
      @Nullable String algorithm,
      Configuration conf)
      throws IOException {
    if (Stream.of(splits, splitsFile, regions).filter(Objects::nonNull).count() > 1) {
      throw new UsageException("give only one of splits, splits-file and regions");
    }
    if (algorithm != null && regions == null) {
      throw new UsageException("split-algorithm needs a number of regions");
    }
    if (regions != null && regions < 1) {
      throw new UsageException("regions must be at least 1, not " + regions);
    }
    List<String> keys = splits == null ? List.of() : List.of(splits.split(",", -1));
    if (splitsFile != null) {
      keys = TextFiles.read(splitsFile, conf).lines().filter(line -> !line.isBlank()).toList();
      if (keys.isEmpty()) {
        throw new UsageException("the splits-file " + Names.quote(splitsFile) + " has no keys");
      }
    }
    return new SplitChoice(
        keys.stream().map(String::strip).toList(),
        regions == null ? 0 : regions,
        algorithm == null
            ? SplitAlgorithm.SAMPLE
            : Names.parse(SplitAlgorithm.class, "split algorithm", algorithm));
  }

  public boolean isGiven() {
    return regions > 0 || !keys.isEmpty();
  }

  /** Whether {@link #resolve} depends on its sample. */
  public boolean needsSample(@Nullable Schema schema) {
    return keys.isEmpty()
        && algorithm == SplitAlgorithm.SAMPLE
        && regions != 1
        && (buckets(schema) == 0 || regions > buckets(schema));
  }

  /**
   * The split keys. With nothing given there is a region for each bucket of a key that has few, and
   * otherwise one for about every 512 MiB of rows.
   */
  public SplitPoints resolve(@Nullable Schema schema, KeySample sample) {
    if (!keys.isEmpty()) {
      return SplitPoints.of(keys.stream().map(key -> parse(key, schema)).toList());
    }
    long buckets = buckets(schema);
    int count = regions;
    if (count == 0) {
      count = (int) Math.min(MOST_DEFAULT_REGIONS, sample.bytes() / DEFAULT_REGION_BYTES + 1);
      count =
          buckets > 0 && buckets <= MOST_BUCKET_REGIONS ? Math.max(count, (int) buckets) : count;
    }
    return schema != null && algorithm == SplitAlgorithm.SAMPLE && count <= buckets
        ? schema.key().bucketBoundaries(count)
        : algorithm.split(count, sample);
  }

  private static long buckets(@Nullable Schema schema) {
    return schema == null ? 0 : schema.key().buckets();
  }

  private static ByteString parse(String text, @Nullable Schema schema) {
    if (text.isEmpty()) {
      throw new UsageException("a split key cannot be empty");
    }
    if (schema == null || KeyText.spellsBytes(schema, text)) {
      return BinaryText.parse(text);
    }
    try {
      return buckets(schema) > 0
          ? schema.key().parseBucket(text)
          : schema.key().parse(schema.columns(), List.of(text));
    } catch (UsageException e) {
      throw new UsageException("split key " + Names.quote(text) + ": " + e.getMessage());
    }
  }
}
