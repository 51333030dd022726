package io.cairn.hfile;

import io.cairn.cell.ByteView;
import io.cairn.cell.Bytes;

/** Which bits of a bloom filter stand for a key. */
final class BloomHash {
  /** How a file names this hash, which is HBase's default. */
  static final int MURMUR = 1;

  private static final int MULTIPLIER = 0x5BD1E995;

  private BloomHash() {}

  /** MurmurHash2 as HBase has it: the last bytes are taken as signed. */
  static int hash(ByteView key, int seed) {
    byte[] bytes = key.array();
    int hash = seed ^ key.length();
    int at = key.offset();
    for (; at <= key.end() - Integer.BYTES; at += Integer.BYTES) {
      int word = Integer.reverseBytes(Bytes.getInt(bytes, at)) * MULTIPLIER;
      hash = (hash * MULTIPLIER) ^ ((word ^ word >>> 24) * MULTIPLIER);
    }
    if (at < key.end()) {
      for (int shift = 0; at < key.end(); shift += Byte.SIZE) {
        hash ^= bytes[at++] << shift;
      }
      hash *= MULTIPLIER;
    }
    hash = (hash ^ hash >>> 13) * MULTIPLIER;
    return hash ^ hash >>> 15;
  }

  static void add(byte[] filter, int hashCount, ByteView key) {
    int hash = hash(key, 0);
    int step = hash(key, hash);
    for (int i = 0; i < hashCount; i++, hash += step) {
      long bit = bitOf(hash, filter.length);
      filter[(int) (bit >>> 3)] |= (byte) (1 << (bit & 7));
    }
  }

  static boolean mayContain(ByteView filter, int hashCount, ByteView key) {
    int hash = hash(key, 0);
    int step = hash(key, hash);
    for (int i = 0; i < hashCount; i++, hash += step) {
      long bit = bitOf(hash, filter.length());
      if ((filter.byteAt((int) (bit >>> 3)) >> (bit & 7) & 1) == 0) {
        return false;
      }
    }
    return true;
  }

  /** Most filters' sizes are powers of two, where a mask spares the division. */
  private static long bitOf(int hash, int filterBytes) {
    long bits = (long) filterBytes * Byte.SIZE;
    long magnitude = Math.abs((long) hash);
    return Long.bitCount(bits) == 1 ? magnitude & (bits - 1) : magnitude % bits;
  }
}
