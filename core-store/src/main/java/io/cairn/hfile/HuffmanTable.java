package io.cairn.hfile;

import static io.cairn.hfile.Format.check;

import java.util.Arrays;

/**
 * Decodes one of DEFLATE's prefix codes, whose bits arrive lowest first. A look-up gives an entry:
 *
 * <pre>
 * bits  0-7   how many bits the symbol takes, its extra bits included
 * bits  8-11  how many of those are its code
 * bits 12-31  what the symbol means, as its user has defined
 * </pre>
 */
final class HuffmanTable {
  static final int CODE_LENGTH_SHIFT = 8;

  private static final int LONGEST_CODE = 15;

  /** For each symbol, its entry for a code of no bits. */
  private final int[] meanings;

  private final int bits;

  /** By the next bits of the input; 0 where they begin a longer code, or none. */
  final int[] entries;

  // The symbols in the order of their codes; and by length, how many there are and where they end.
  private final int[] sorted;
  private final int[] counts = new int[LONGEST_CODE + 1];
  private final int[] ends = new int[LONGEST_CODE + 1];

  HuffmanTable(int[] meanings, int bits) {
    this.meanings = meanings;
    this.bits = bits;
    this.entries = new int[1 << bits];
    this.sorted = new int[meanings.length];
  }

  /** Makes the canonical code for symbols with these lengths, where 0 stands for an unused one. */
  void build(byte[] lengths, int from, int symbols) {
    Arrays.fill(counts, 0);
    for (int symbol = 0; symbol < symbols; symbol++) {
      counts[lengths[from + symbol]]++;
    }
    int free = 1;
    for (int length = 1; length <= LONGEST_CODE; length++) {
      ends[length] = ends[length - 1] + counts[length - 1];
      free = 2 * free - counts[length];
      check(free >= 0, "has more codes than its bits can tell apart");
    }
    for (int symbol = 0; symbol < symbols; symbol++) {
      sorted[ends[lengths[from + symbol]]++] = symbol;
    }
    ends[0] = 0;

    // The table is filled for the shortest codes first, and doubled for each further bit.
    entries[0] = 0;
    int code = 0;
    for (int length = 1; length <= bits; length++) {
      System.arraycopy(entries, 0, entries, 1 << (length - 1), 1 << (length - 1));
      for (int i = ends[length] - counts[length]; i < ends[length]; i++) {
        entries[Integer.reverse(code++) >>> (Integer.SIZE - length)] = entry(sorted[i], length);
      }
      code *= 2;
    }
  }

  private int entry(int symbol, int length) {
    return meanings[symbol] + (length << CODE_LENGTH_SHIFT) + length;
  }

  /** The entry for any code, found a bit at a time. */
  int search(long input) {
    int rank = 0;
    for (int length = 1; length <= LONGEST_CODE; length++) {
      rank = 2 * rank + (int) (input >>> (length - 1) & 1);
      if (rank < counts[length]) {
        return entry(sorted[ends[length] - counts[length] + rank], length);
      }
      rank -= counts[length];
    }
    throw new MalformedException("has a code that stands for nothing");
  }
}
