package io.cairn.hfile;

import io.cairn.cell.ByteString;
import io.cairn.cell.ByteView;
import io.cairn.cell.Bytes;
import java.util.Arrays;

/**
 * Reads the format's primitives from part of an array. Numbers are read without a look at the end,
 * for speed: {@link #skip} finds out that it has been passed.
 */
class ByteReader {
  byte[] bytes = {};
  int position;
  int end;

  static ByteReader of(ByteView view) {
    ByteReader reader = new ByteReader();
    reader.reset(view);
    return reader;
  }

  final void reset(ByteView view) {
    bytes = view.array();
    position = view.offset();
    end = view.end();
  }

  final boolean hasMore() {
    return position < end;
  }

  /** Steps over bytes that must all be there, and returns where they begin. */
  final int skip(int count) {
    int start = position;
    if (count < 0 || count > end - start) {
      throw new MalformedException("has a length that leads past its end");
    }
    position = start + count;
    return start;
  }

  final int readByte() {
    return bytes[position++] & 0xFF;
  }

  final int readShort() {
    return Bytes.getUnsignedShort(bytes, skip(Short.BYTES));
  }

  final int readInt() {
    return Bytes.getInt(bytes, skip(Integer.BYTES));
  }

  final long readLong() {
    return Bytes.getLong(bytes, skip(Long.BYTES));
  }

  final ByteString readBytes(int count) {
    int start = skip(count);
    return ByteString.wrap(Arrays.copyOfRange(bytes, start, start + count));
  }

  /** Base 128, lowest seven bits first; never negative. */
  final int readVarint() {
    int first = bytes[position++];
    return first >= 0 ? first : readLongVarint(first);
  }

  private int readLongVarint(int first) {
    long value = first & 0x7F;
    for (int shift = 7; shift <= 28; shift += 7) {
      long next = bytes[position++];
      value |= (next & 0x7F) << shift;
      if (next >= 0 && value <= Integer.MAX_VALUE) {
        return (int) value;
      }
    }
    throw new MalformedException("has a length of more than 31 bits");
  }

  /** See {@link VLong}. The array must have eight more bytes. */
  final long readVLong() {
    long value = VLong.read(bytes, position);
    position += VLong.sizeFrom(bytes[position]);
    return value;
  }

  /** A length in the form of {@link VLong}. */
  final int readVLength() {
    long length = readVLong();
    Format.check(length == (int) length, "has a length of more than 31 bits");
    return (int) length;
  }
}
