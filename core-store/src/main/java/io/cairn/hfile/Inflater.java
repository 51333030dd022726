package io.cairn.hfile;

import static io.cairn.hfile.Format.check;
import static io.cairn.hfile.HuffmanTable.CODE_LENGTH_SHIFT;

import io.cairn.cell.Bytes;
import java.util.Arrays;

/**
 * Expands a DEFLATE stream (RFC 1951) from one array into another. It takes little over half the
 * time of the JDK's zlib, which has to be able to pause at any byte: this reads and writes whole
 * words, and so needs {@link BlockLayout#PADDING} after both input and output.
 */
final class Inflater {
  private static final int LITERAL_BITS = 11;
  private static final int DISTANCE_BITS = 9;
  private static final int LENGTH_CODE_BITS = 7;

  // The meaning of a symbol: a kind, and a byte or the least of its lengths or distances.
  private static final int LITERAL = 1 << 31;
  private static final int END = 1 << 12;
  private static final int INVALID = 1 << 13;
  private static final int VALUE_SHIFT = 16;

  private static final int END_SYMBOL = 256;
  private static final int LITERAL_SYMBOLS = 288;
  private static final int DISTANCE_SYMBOLS = 32;
  private static final int[] LENGTH_CODE_ORDER = {
    16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15
  };

  private static final int[] LITERAL_MEANINGS = new int[LITERAL_SYMBOLS];
  private static final int[] DISTANCE_MEANINGS = new int[DISTANCE_SYMBOLS];
  private static final int[] LENGTH_CODE_MEANINGS = new int[LENGTH_CODE_ORDER.length];

  static {
    Arrays.setAll(LENGTH_CODE_MEANINGS, symbol -> symbol << VALUE_SHIFT);
    Arrays.setAll(LITERAL_MEANINGS, at -> at < END_SYMBOL ? LITERAL | at << VALUE_SHIFT : INVALID);
    LITERAL_MEANINGS[END_SYMBOL] = END;
    defineRanges(LITERAL_MEANINGS, END_SYMBOL + 1, 28, 3, 4);
    LITERAL_MEANINGS[285] = 258 << VALUE_SHIFT;
    Arrays.fill(DISTANCE_MEANINGS, INVALID);
    defineRanges(DISTANCE_MEANINGS, 0, 30, 1, 2);
  }

  private final HuffmanTable literals = new HuffmanTable(LITERAL_MEANINGS, LITERAL_BITS);
  private final HuffmanTable distances = new HuffmanTable(DISTANCE_MEANINGS, DISTANCE_BITS);
  private final HuffmanTable lengthCodes = new HuffmanTable(LENGTH_CODE_MEANINGS, LENGTH_CODE_BITS);
  private final byte[] lengths = new byte[LITERAL_SYMBOLS + DISTANCE_SYMBOLS];

  // Places in the input are counted in bits.
  private byte[] in = {};
  private long position;
  private long end;

  /** Symbols for ranges that follow each other. After two groups, each has one more extra bit. */
  private static void defineRanges(int[] meanings, int first, int count, int least, int group) {
    for (int i = 0, value = least; i < count; i++) {
      int extraBits = Math.max(0, i / group - 1);
      meanings[first + i] = value << VALUE_SHIFT | extraBits;
      value += 1 << extraBits;
    }
  }

  /** Fills the start of {@code out}, with no more than {@code room} bytes, and returns how many. */
  int inflate(byte[] from, int offset, int length, byte[] out, int room) {
    in = from;
    position = (long) offset * Byte.SIZE;
    end = position + (long) length * Byte.SIZE;
    int size = 0;
    for (boolean last = false; !last; ) {
      last = read(1) == 1;
      int type = read(2);
      if (type == 0) {
        size = copyStored(out, size, room);
      } else {
        check(type < 3, "has an unknown type of block");
        buildCodes(type == 1);
        size = expand(out, size, room);
      }
    }
    return size;
  }

  /** At least 57 bits of input. */
  private static long peek(byte[] in, long position) {
    return Bytes.getLittleEndianLong(in, (int) (position >>> 3)) >>> (position & 7);
  }

  private int read(int count) {
    int value = (int) peek(in, position) & ((1 << count) - 1);
    position += count;
    check(position <= end, "ends too soon");
    return value;
  }

  private int copyStored(byte[] out, int size, int room) {
    read((int) -position & 7);
    int length = read(Short.SIZE);
    check((length ^ read(Short.SIZE)) == 0xFFFF && length <= room - size, "has a wrong length");
    System.arraycopy(in, (int) (position >>> 3), out, size, length);
    position += (long) length * Byte.SIZE;
    check(position <= end, "ends too soon");
    return size + length;
  }

  private void buildCodes(boolean fixed) {
    int literalCount = fixed ? LITERAL_SYMBOLS : END_SYMBOL + 1 + read(5);
    int distanceCount = fixed ? DISTANCE_SYMBOLS : 1 + read(5);
    if (fixed) {
      Arrays.fill(lengths, 0, LITERAL_SYMBOLS, (byte) 8);
      Arrays.fill(lengths, 144, END_SYMBOL, (byte) 9);
      Arrays.fill(lengths, END_SYMBOL, 280, (byte) 7);
      Arrays.fill(lengths, LITERAL_SYMBOLS, lengths.length, (byte) 5);
    } else {
      readLengths(literalCount + distanceCount);
    }
    literals.build(lengths, 0, literalCount);
    distances.build(lengths, literalCount, distanceCount);
  }

  private void readLengths(int count) {
    int stored = 4 + read(4);
    for (int i = 0; i < LENGTH_CODE_ORDER.length; i++) {
      lengths[LENGTH_CODE_ORDER[i]] = (byte) (i < stored ? read(3) : 0);
    }
    lengthCodes.build(lengths, 0, LENGTH_CODE_ORDER.length);
    for (int i = 0; i < count; ) {
      int entry = lengthCodes.entries[(int) peek(in, position) & ((1 << LENGTH_CODE_BITS) - 1)];
      check(entry != 0, "has a code that stands for nothing");
      read(entry & 0xFF);
      int symbol = entry >>> VALUE_SHIFT;
      if (symbol < 16) {
        lengths[i++] = (byte) symbol;
        continue;
      }
      int repeats = symbol == 16 ? 3 + read(2) : symbol == 17 ? 3 + read(3) : 11 + read(7);
      check(repeats <= count - i && (i > 0 || symbol > 16), "repeats lengths that are not there");
      Arrays.fill(lengths, i, i + repeats, symbol == 16 ? lengths[i - 1] : 0);
      i += repeats;
    }
  }

  /**
   * Expands a block, and returns the new size of the output. Each symbol is looked up before more
   * bits are fetched, and before the last one's bytes are written, for all else waits on it.
   */
  private int expand(byte[] out, int start, int room) {
    byte[] in = this.in;
    int[] literalEntries = literals.entries;
    int[] distanceEntries = distances.entries;
    int size = start;
    // The input is the low count bits of the word, and then the bytes from at.
    long bits = peek(in, position);
    int count = Byte.SIZE - (int) (position & 7);
    int at = (int) (position >>> 3) + 1;
    int entry = literalEntries[(int) bits & (literalEntries.length - 1)];
    while (size <= room) {
      bits |= Bytes.getLittleEndianLong(in, at) << count;
      at += (Long.SIZE - 1 - count) >>> 3;
      count |= Long.SIZE - Byte.SIZE;
      if (entry == 0) {
        entry = literals.search(bits);
      }
      int symbol = entry;
      long symbolBits = bits;
      bits >>>= symbol;
      count -= symbol & 0xFF;
      if (symbol < 0) {
        entry = literalEntries[(int) bits & (literalEntries.length - 1)];
        out[size++] = (byte) (symbol >>> VALUE_SHIFT);
        continue;
      }
      if ((symbol & (END | INVALID)) != 0) {
        position = (long) at * Byte.SIZE - count;
        check((symbol & END) != 0 && position <= end, "has a code that stands for nothing");
        return size;
      }
      int length = value(symbol, symbolBits);
      symbol = distanceEntries[(int) bits & (distanceEntries.length - 1)];
      if (symbol == 0) {
        symbol = distances.search(bits);
      }
      int distance = value(symbol, bits);
      bits >>>= symbol;
      count -= symbol & 0xFF;
      entry = literalEntries[(int) bits & (literalEntries.length - 1)];
      check(distance > 0 && distance <= size && length <= room - size, "copies what is not there");
      repeat(out, size, distance, length);
      size += length;
    }
    throw new MalformedException("goes on for too long");
  }

  /** The length or distance that a symbol and its extra bits stand for. */
  private static int value(int entry, long bits) {
    int extra = ((int) bits & ~(-1 << entry)) >>> (entry >>> CODE_LENGTH_SHIFT & 0xF);
    return (entry >>> VALUE_SHIFT) + extra;
  }

  private static void repeat(byte[] out, int at, int distance, int length) {
    int from = at - distance;
    if (distance >= Long.BYTES && length <= 4 * Long.BYTES) {
      Bytes.copyWord(out, from, out, at);
      Bytes.copyWord(out, from + 8, out, at + 8);
      Bytes.copyWord(out, from + 16, out, at + 16);
      Bytes.copyWord(out, from + 24, out, at + 24);
      return;
    }
    // What has been repeated can be copied in turn, so the pieces double.
    for (int to = at, end = at + length; to < end; to += to - from) {
      System.arraycopy(out, from, out, to, Math.min(to - from, end - to));
    }
  }
}
