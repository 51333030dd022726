package io.cairn.parquet;

import io.cairn.cell.ByteBuilder;
import io.cairn.cell.Bytes;
import io.cairn.schema.ColumnVector;
import java.util.Arrays;
import java.util.HexFormat;
import net.jpountz.xxhash.XXHash64;
import net.jpountz.xxhash.XXHashFactory;
import org.apache.parquet.column.values.bloomfilter.BlockSplitBloomFilter;
import org.apache.parquet.column.values.bloomfilter.BloomFilter;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;

/**
 * The bloom filter of one column chunk. It gathers hashes, and is sized at the end, when their
 * number is known.
 */
final class KeyFilter {
  /** The size is rounded up to a power of two, so 3% to 0.1% of absent keys pass. */
  private static final int FEWEST_BITS_FOR_HASH = 8;

  private static final XXHash64 HASH = XXHashFactory.fastestJavaInstance().hash64();
  private static final HexFormat HEX = HexFormat.of().withUpperCase();

  private final ValueEncoder encoder;
  private final int lengthBytes;
  private final boolean binary;
  private final ByteBuilder plain = new ByteBuilder();
  private final ByteBuilder spelled = new ByteBuilder();
  private long[] hashes = new long[1024];
  private int count;

  KeyFilter(ValueEncoder encoder, PrimitiveType type) {
    this.encoder = encoder;
    this.lengthBytes = type.getPrimitiveTypeName() == PrimitiveTypeName.BINARY ? Integer.BYTES : 0;
    this.binary = lengthBytes > 0 && type.getLogicalTypeAnnotation() == null;
  }

  /** A reader would look for 0.0 and miss -0.0, which it takes to be equal. */
  static boolean suits(PrimitiveTypeName type) {
    return switch (type) {
      case BOOLEAN, FLOAT, DOUBLE -> false;
      default -> true;
    };
  }

  /** A value's hash is that of its PLAIN bytes, without the length in front. */
  void add(ColumnVector values, int[] rows, int rowCount) {
    if (count + 2 * rowCount > hashes.length) {
      hashes = Arrays.copyOf(hashes, count + count / 2 + 2 * rowCount);
    }
    encoder.writePlain(values, rows, rowCount, plain.clear());
    byte[] array = plain.array();
    int width = plain.length() / rowCount;
    for (int at = 0; at < plain.length(); ) {
      int length = lengthBytes == 0 ? width : Integer.reverseBytes(Bytes.getInt(array, at));
      at += lengthBytes;
      long hash = HASH.hash(array, at, length, 0);
      if (count == 0 || hash != hashes[count - 1]) {
        if (binary) {
          addSpelling(array, at, length);
        }
        hashes[count++] = hash;
      }
      at += length;
    }
  }

  /**
   * DuckDB 1.5 and earlier look for a binary value under the text that they print for it. If that
   * were not in the filter too, their queries for a binary key would find no row.
   */
  private void addSpelling(byte[] array, int offset, int length) {
    spelled.clear();
    for (int i = offset; i < offset + length; i++) {
      byte b = array[i];
      if (b >= ' ' && b <= '~' && b != '\\' && b != '\'' && b != '"') {
        spelled.putByte(b);
      } else {
        spelled.putInt('\\' << 24 | 'x' << 16 | HEX.toHighHexDigit(b) << 8 | HEX.toLowHexDigit(b));
      }
    }
    if (spelled.length() > length) {
      hashes[count++] = HASH.hash(spelled.array(), 0, spelled.length(), 0);
    }
  }

  long memoryBytes() {
    return (long) Long.BYTES * hashes.length;
  }

  /** The filter, for a chunk that is known to have no more than so many distinct values. */
  BloomFilter build(int mostDistinct) {
    long distinct = Math.min(count, (binary ? 2L : 1L) * mostDistinct);
    BloomFilter filter =
        new BlockSplitBloomFilter(
            (int) (distinct * FEWEST_BITS_FOR_HASH / Byte.SIZE),
            BlockSplitBloomFilter.UPPER_BOUND_BYTES);
    for (int i = 0; i < count; i++) {
      filter.insertHash(hashes[i]);
    }
    return filter;
  }
}
