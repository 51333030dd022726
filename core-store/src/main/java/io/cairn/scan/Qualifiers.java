package io.cairn.scan;

import io.cairn.cell.ByteView;

/**
 * Qualifiers as words. A qualifier's word is its first eight bytes, made to compare as a signed
 * number: words never contradict the order of their qualifiers, and nearly always settle it.
 */
public final class Qualifiers {
  /** No qualifier has a lesser word. */
  public static final long LEAST_WORD = Long.MIN_VALUE;

  private Qualifiers() {}

  public static long word(ByteView qualifier) {
    return qualifier.prefix() ^ Long.MIN_VALUE;
  }
}
