package io.cairn.write;

import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteString;
import io.cairn.cell.SplitPoints;
import io.cairn.error.UsageException;
import java.math.BigInteger;
import java.util.Locale;
import java.util.function.LongFunction;
import java.util.stream.LongStream;

/** Ways to cut a table into a number of regions. All but the first equal HBase's RegionSplitter. */
public enum SplitAlgorithm {
  /** Even shares of a sample of the rows. */
  SAMPLE,
  /** For keys that begin with lower-case hex digits. */
  HEX,
  /** For keys that begin with decimal digits. */
  DECIMAL,
  /** For keys that begin with random bytes. */
  UNIFORM;

  /** The keys that make so many regions. {@link #SAMPLE} needs rows, and so is only for loads. */
  public SplitPoints split(int regions) {
    if (this == SAMPLE) {
      throw new UsageException("only a load can take split points from a sample");
    }
    return split(regions, KeySample.EMPTY);
  }

  SplitPoints split(int regions, KeySample sample) {
    if (regions < 1) {
      throw new UsageException("regions must be at least 1, not " + regions);
    }
    return switch (this) {
      case SAMPLE -> sample.evenSplits(regions);
      case HEX -> steps(regions, BigInteger.TWO.pow(32), key -> text("%08x", key));
      case DECIMAL -> steps(regions, BigInteger.TEN.pow(8), key -> text("%08d", key));
      case UNIFORM ->
          steps(regions, BigInteger.TWO.pow(64), key -> new ByteBuilder().putLong(key).copy());
    };
  }

  private static SplitPoints steps(int regions, BigInteger range, LongFunction<ByteString> toKey) {
    long step = range.divide(BigInteger.valueOf(regions)).longValue();
    return SplitPoints.of(
        LongStream.range(1, regions).mapToObj(i -> toKey.apply(i * step)).toList());
  }

  private static ByteString text(String format, long key) {
    return ByteString.utf8(String.format(Locale.ROOT, format, key));
  }
}
