package io.cairn.it;

import java.util.stream.LongStream;

/** The seeds of random tests. {@code -Dseeds=N} and {@code -Dseeds.first=S} choose others. */
final class Seeds {
  private Seeds() {}

  static LongStream orFirst(int count) {
    long first = Long.getLong("seeds.first", 1);
    return LongStream.range(first, first + Integer.getInteger("seeds", count));
  }
}
