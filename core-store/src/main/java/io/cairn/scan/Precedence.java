package io.cairn.scan;

import java.util.Comparator;

/**
 * Which of two files wins when their cells have the same key and sequence: the greater. A table's
 * files differ in rank. HBase's may not, and then the smaller file wins, then the one loaded later,
 * then the greater name.
 */
public record Precedence(long rank, long fileLength, long loadTime, String fileName)
    implements Comparable<Precedence> {
  private static final Comparator<Precedence> WITHIN_RANK =
      Comparator.comparingLong(Precedence::fileLength)
          .reversed()
          .thenComparingLong(Precedence::loadTime)
          .thenComparing(Precedence::fileName);

  public static Precedence ofRank(long rank) {
    return new Precedence(rank, 0, 0, "");
  }

  @Override
  public int compareTo(Precedence other) {
    return rank != other.rank ? Long.compare(rank, other.rank) : WITHIN_RANK.compare(this, other);
  }
}
