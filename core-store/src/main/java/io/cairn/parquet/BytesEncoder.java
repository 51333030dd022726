package io.cairn.parquet;

import io.cairn.cell.ByteBuilder;
import io.cairn.cell.Bytes;
import io.cairn.schema.ColumnVector;
import java.util.Arrays;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;

/**
 * Values that a vector holds as bytes. A string or binary follows its 4-byte little-endian length.
 * A long decimal is widened to 16 bytes of big-endian two's complement, and has no length.
 */
final class BytesEncoder implements ValueEncoder {
  static final int DECIMAL_BYTES = 16;

  private static final long HASH_MULTIPLIER = 0xFF51AFD7ED558CCDL;

  private final boolean decimal;
  private final ByteBuilder widened = new ByteBuilder();

  BytesEncoder(PrimitiveTypeName type) {
    this.decimal = type == PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY;
  }

  @Override
  public void writePlain(ColumnVector values, int[] rows, int count, ByteBuilder out) {
    for (int i = 0; i < count; i++) {
      putPlain(values, rows[i], out);
    }
  }

  private void putPlain(ColumnVector values, int row, ByteBuilder out) {
    int offset = values.offset(row);
    int length = values.length(row);
    if (decimal) {
      for (int i = length; i < DECIMAL_BYTES; i++) {
        out.putByte(values.data()[offset] >> 7);
      }
    } else {
      out.putInt(Integer.reverseBytes(length));
    }
    out.put(values.data(), offset, length);
  }

  @Override
  public void lookUp(
      ColumnVector values, int[] rows, int count, ValueDictionary dictionary, int[] ids) {
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      long tag = tag(values.data(), values.offset(row), values.length(row));
      int slot = dictionary.find(tag);
      while (tag < 0 && isOtherValue(dictionary, dictionary.idAt(slot), values, row)) {
        slot = dictionary.findAfter(tag, slot);
      }
      int id = dictionary.idAt(slot);
      if (id == ValueDictionary.VACANT) {
        putPlain(values, row, dictionary.plain());
        id = dictionary.add(slot, tag);
      }
      ids[i] = id;
    }
  }

  /** Up to 7 bytes fit in their tag with their length. The tag of more is a negative hash. */
  private static long tag(byte[] data, int offset, int length) {
    if (length < Long.BYTES) {
      return (Bytes.prefix(data, offset, length) | (long) length << 1) >>> 1;
    }
    int last = offset + length - Long.BYTES;
    long hash = length;
    for (int position = offset; position < last; position += Long.BYTES) {
      hash = (hash ^ Bytes.getLong(data, position)) * HASH_MULTIPLIER;
      hash ^= hash >>> 32;
    }
    return (hash ^ Bytes.getLong(data, last)) | Long.MIN_VALUE;
  }

  private boolean isOtherValue(ValueDictionary dictionary, int id, ColumnVector values, int row) {
    if (id == ValueDictionary.VACANT) {
      return false;
    }
    byte[] known = dictionary.plain().array();
    int start = dictionary.plainLength(id);
    int end = dictionary.plainLength(id + 1);
    if (decimal) {
      return !Arrays.equals(known, start, end, widen(values, row), 0, DECIMAL_BYTES);
    }
    int offset = values.offset(row);
    return !Arrays.equals(
        known, start + Integer.BYTES, end, values.data(), offset, offset + values.length(row));
  }

  private byte[] widen(ColumnVector values, int row) {
    putPlain(values, row, widened.clear());
    return widened.array();
  }

  @Override
  public void addBounds(ColumnVector values, int[] rows, int count, Statistics<?> statistics) {
    if (decimal) {
      addDecimalBounds(values, rows, count, statistics);
      return;
    }
    // Starting from the ends settles a sorted column at once.
    int least = rows[0];
    int greatest = rows[count - 1];
    long leastPrefix = signedPrefix(values, least);
    long greatestPrefix = signedPrefix(values, greatest);
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      long prefix = signedPrefix(values, row);
      if (prefix < leastPrefix || (prefix == leastPrefix && isLess(values, row, least))) {
        least = row;
        leastPrefix = prefix;
      }
      if (prefix > greatestPrefix || (prefix == greatestPrefix && isLess(values, greatest, row))) {
        greatest = row;
        greatestPrefix = prefix;
      }
    }
    statistics.updateStats(Binary.fromConstantByteArray(values.getBytes(least).toByteArray()));
    statistics.updateStats(Binary.fromConstantByteArray(values.getBytes(greatest).toByteArray()));
  }

  private void addDecimalBounds(
      ColumnVector values, int[] rows, int count, Statistics<?> statistics) {
    // Statistics copy a reused value when they keep it, so one wrapper serves the whole page.
    Binary value = Binary.fromReusedByteArray(widen(values, rows[0]), 0, DECIMAL_BYTES);
    for (int i = 0; i < count; i++) {
      widen(values, rows[i]);
      statistics.updateStats(value);
    }
  }

  private static long signedPrefix(ColumnVector values, int row) {
    return Bytes.prefix(values.data(), values.offset(row), values.length(row)) ^ Long.MIN_VALUE;
  }

  /** Orders two values whose prefixes are equal. */
  private static boolean isLess(ColumnVector values, int left, int right) {
    int leftLength = values.length(left);
    int rightLength = values.length(right);
    if (leftLength <= Long.BYTES || rightLength <= Long.BYTES) {
      return leftLength < rightLength;
    }
    int leftOffset = values.offset(left);
    int rightOffset = values.offset(right);
    byte[] data = values.data();
    return Arrays.compareUnsigned(
            data, leftOffset, leftOffset + leftLength, data, rightOffset, rightOffset + rightLength)
        < 0;
  }
}
