package io.cairn.input;

import io.cairn.cell.ByteView;
import io.cairn.cell.Bytes;
import io.cairn.write.RowPacker;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/**
 * Finds lines, and the separators in them, eight bytes at a time and without a copy. A line ends
 * with LF, CR LF or CR. The views that it sets hold until the next line.
 */
final class LineScanner implements Closeable {
  /** More than a load can take. The rest of a line with yet more is its last field. */
  private static final int MOST_FIELDS = 1 << 17;

  /** A sample is read in many small windows, so the buffer starts small. */
  private static final int FIRST_CAPACITY = 8 << 10;

  private static final int USUAL_CAPACITY = 128 << 10;
  private static final int MOST_CAPACITY = RowPacker.MAX_ROW_BYTES + "\r\n".length();

  private static final long EACH_BYTE = 0x01010101_01010101L;
  private static final long HIGH_BITS = EACH_BYTE << 7;

  private final InputStream in;
  private final long separators;

  /** An LF stands after the text, so that no search runs past it. */
  private byte[] buffer = {'\n', 0, 0, 0, 0, 0, 0, 0};

  private int limit;
  private boolean exhausted;

  // The current line: where it starts, where its line end does, and where the next line does.
  private int start;
  private int end;
  private int next;

  /** The offset before the first field, and after each. */
  private int[] bounds = new int[64];

  private int fields;
  private int quotes;
  private boolean ascii;

  LineScanner(InputStream in, byte separator) {
    this.in = in;
    this.separators = (separator & 0xFF) * EACH_BYTE;
  }

  /** The length of the UTF-8 byte order mark that the bytes begin with, or 0. */
  static int byteOrderMark(byte[] bytes, int length) {
    return length >= 3 && Bytes.prefix(bytes, 0, 3) == 0xEFBBBFL << 40 ? 3 : 0;
  }

  /** To be called before the first line, if at all. */
  void skipByteOrderMark() throws IOException {
    fill();
    next = byteOrderMark(buffer, limit);
  }

  /**
   * Moves to the next line.
   *
   * @throws BrokenInputException if it is longer than any row may be
   */
  boolean next() throws IOException {
    scan();
    // An end in the last byte may be half of a CR LF.
    while (end >= limit - 1 && !exhausted && end - start <= RowPacker.MAX_ROW_BYTES) {
      fill();
      scan();
    }
    if (end - start > RowPacker.MAX_ROW_BYTES) {
      throw new BrokenInputException("the line is longer than the limit of 64 MiB", false);
    }
    next = Math.min(limit, end + (buffer[end] == '\r' && buffer[end + 1] == '\n' ? 2 : 1));
    return start < limit;
  }

  private void scan() {
    start = next;
    bounds[0] = start - 1;
    int count = 1;
    int quoteCount = 0;
    long bits = 0;
    long ends = 0;
    int at = start - Long.BYTES;
    while (ends == 0) {
      at += Long.BYTES;
      long word = Long.reverseBytes(Bytes.getLong(buffer, at));
      ends = matches(word, '\n' * EACH_BYTE) | matches(word, '\r' * EACH_BYTE);
      long inLine = (ends - 1) & ~ends;
      bits |= word & inLine;
      quoteCount += Long.bitCount(matches(word, '"' * EACH_BYTE) & inLine);
      if (count + Long.BYTES >= bounds.length) {
        count = makeRoom(count);
      }
      for (long found = matches(word, separators) & inLine; found != 0; found &= found - 1) {
        bounds[count++] = at + firstByte(found);
      }
    }
    end = at + firstByte(ends);
    bounds[count] = end;
    fields = count;
    quotes = quoteCount;
    ascii = (bits & HIGH_BITS) == 0;
  }

  /** The high bit of each byte in which two words agree. */
  private static long matches(long word, long pattern) {
    long difference = word ^ pattern;
    return ~(((difference & ~HIGH_BITS) + ~HIGH_BITS) | difference) & HIGH_BITS;
  }

  private static int firstByte(long matches) {
    return Long.numberOfTrailingZeros(matches) >>> 3;
  }

  /** Returns how many of the bounds are kept. */
  private int makeRoom(int count) {
    if (count > MOST_FIELDS) {
      return MOST_FIELDS;
    }
    bounds = Arrays.copyOf(bounds, 2 * bounds.length);
    return count;
  }

  /** Moves the unread bytes to the front, and reads more behind them. */
  private void fill() throws IOException {
    int kept = limit - next;
    int capacity = buffer.length - Long.BYTES;
    byte[] target = buffer;
    if (capacity < USUAL_CAPACITY || kept > capacity / 2) {
      capacity = Math.max(FIRST_CAPACITY, Math.min(MOST_CAPACITY, 2 * capacity));
      target = new byte[capacity + Long.BYTES];
    }
    System.arraycopy(buffer, next, target, 0, kept);
    buffer = target;
    next = 0;
    limit = kept + in.readNBytes(buffer, kept, capacity - kept);
    exhausted = limit < capacity;
    buffer[limit] = '\n';
  }

  ByteView line(ByteView into) {
    return into.set(buffer, start, end - start);
  }

  ByteView lineWithEnd(ByteView into) {
    return into.set(buffer, start, next - start);
  }

  int length() {
    return end - start;
  }

  /** One more than the line has separators. */
  int fields() {
    return fields;
  }

  ByteView field(int index, ByteView into) {
    return into.set(buffer, bounds[index] + 1, bounds[index + 1] - bounds[index] - 1);
  }

  /** How many of the line's bytes are double quotes. */
  int quotes() {
    return quotes;
  }

  boolean isAscii() {
    return ascii;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
