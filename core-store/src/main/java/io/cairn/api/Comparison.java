package io.cairn.api;

import io.cairn.cell.ByteString;
import io.cairn.cell.ByteView;
import io.cairn.cell.KeyRange;
import io.cairn.cell.KeyRanges;
import java.util.Arrays;

/** A match by the order of bytes, which can therefore say which keys it allows. */
record Comparison(Compare compare, ByteString given, boolean prefixOnly) implements Match {
  @Override
  public boolean test(ByteView bytes) {
    int length = prefixOnly ? Math.min(given.length(), bytes.length()) : bytes.length();
    return compare.accepts(
        Arrays.compareUnsigned(
            bytes.array(),
            bytes.offset(),
            bytes.offset() + length,
            given.array(),
            0,
            given.length()));
  }

  @Override
  public KeyRanges keys() {
    return compare.keys(prefixOnly ? KeyRange.prefix(given) : KeyRange.row(given));
  }
}
