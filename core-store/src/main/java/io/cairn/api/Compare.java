package io.cairn.api;

import io.cairn.cell.ByteString;
import io.cairn.cell.KeyRange;
import io.cairn.cell.KeyRanges;

/** How stored bytes, on the left, must compare with given ones. Bytes are unsigned. */
public enum Compare {
  /** The stored bytes sort before the given ones. */
  LESS,
  /** They do not sort after them. */
  AT_MOST,
  /** They are the same. */
  EQUAL,
  /** They differ. */
  NOT_EQUAL,
  /** They do not sort before them. */
  AT_LEAST,
  /** They sort after them. */
  GREATER;

  boolean accepts(int order) {
    return switch (this) {
      case LESS -> order < 0;
      case AT_MOST -> order <= 0;
      case EQUAL -> order == 0;
      case NOT_EQUAL -> order != 0;
      case AT_LEAST -> order >= 0;
      case GREATER -> order > 0;
    };
  }

  /** The keys that pass, if those in {@code equal} count as equal. */
  KeyRanges keys(KeyRange equal) {
    KeyRanges atLeast = KeyRanges.of(KeyRange.from(equal.start()));
    KeyRanges atMost = KeyRanges.of(new KeyRange(ByteString.EMPTY, equal.stop()));
    return switch (this) {
      case LESS -> atLeast.complement();
      case AT_MOST -> atMost;
      case EQUAL -> KeyRanges.of(equal);
      case NOT_EQUAL -> KeyRanges.of(equal).complement();
      case AT_LEAST -> atLeast;
      case GREATER -> atMost.complement();
    };
  }
}
