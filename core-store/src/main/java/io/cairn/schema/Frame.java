package io.cairn.schema;

import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteString;
import io.cairn.cell.ByteView;
import io.cairn.cell.Bytes;
import io.cairn.cell.KeyRange;
import io.cairn.cell.KeyRanges;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * Where a part of a mapped key ends. Its contents have a fixed length, or if that is 0 they run to
 * the first delimiter, or if there is none to the end of the key. A delimiter follows the contents
 * in any case. Nothing is escaped.
 */
record Frame(int length, ByteString delimiter) implements Serializable {
  /** Ranges for a bound cost the square of its length. */
  private static final int LONGEST_DELIMITED_BOUND = 256;

  boolean takesTheRest() {
    return length == 0 && delimiter.isEmpty();
  }

  /** The offset at which the contents that begin at {@code position} end. */
  int contentsEnd(ByteView key, int position) {
    if (takesTheRest()) {
      return key.end();
    }
    if (key.end() - position < length) {
      throw new BadValueException("the key ends within a part of " + length + " bytes");
    }
    int end = find(key.array(), position + length, key.end());
    if (end < 0 || (length > 0 && end != position + length)) {
      throw new BadValueException("the key lacks the delimiter '" + delimiter + "' after a part");
    }
    return end;
  }

  /** Ends the part whose contents were appended from {@code start} on, if it can be read back. */
  void close(ByteBuilder key, int start) {
    int end = key.length();
    if (length > 0 && end - start != length) {
      throw refuse(key, start, end, "has %d bytes, not %d".formatted(end - start, length));
    }
    key.put(delimiter);
    if (length == 0 && !delimiter.isEmpty() && find(key.array(), start, key.length()) != end) {
      throw refuse(key, start, end, "runs into its delimiter '" + delimiter + "'");
    }
  }

  private static BadValueException refuse(ByteBuilder key, int start, int end, String problem) {
    ByteView contents = new ByteView().set(key.array(), start, Math.min(end - start, 80));
    return new BadValueException(
        "the key part '" + contents + "' " + problem + ", so it could not be read back");
  }

  private int find(byte[] array, int from, int to) {
    return Bytes.indexOf(array, from, to, delimiter.array());
  }

  /** The keys that begin with a part whose contents are not less than {@code bound}. */
  Optional<KeyRanges> atLeast(ByteString bound) {
    if (length > 0 && bound.length() > length) {
      ByteString head = ByteString.wrap(Arrays.copyOf(bound.array(), length));
      return Optional.of(KeyRanges.of(KeyRange.throughPrefix(head)).complement());
    }
    KeyRanges keys = KeyRanges.of(KeyRange.from(bound));
    if (length > 0 || delimiter.isEmpty()) {
      return Optional.of(keys);
    }
    return bound.length() > LONGEST_DELIMITED_BOUND
        ? Optional.empty()
        : Optional.of(keys.intersect(shorterThan(bound).complement()));
  }

  /**
   * Contents that are a start of the bound are less, but their delimiter may sort them after it.
   */
  private KeyRanges shorterThan(ByteString bound) {
    List<KeyRange> keys = new ArrayList<>();
    for (int size = 0; size < bound.length(); size++) {
      ByteString part = ByteString.wrap(Arrays.copyOf(bound.array(), size)).concat(delimiter);
      if (find(part.array(), 0, part.length()) == size) {
        keys.add(KeyRange.prefix(part));
      }
    }
    return new KeyRanges(keys);
  }
}
