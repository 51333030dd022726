package io.cairn.parquet;

import io.cairn.cell.Bytes;
import io.cairn.fs.PositionedInput;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * The end of a Parquet file. Parquet's own reader would need MapReduce's classes.
 *
 * <pre>metadata, their length in four little-endian bytes, PAR1</pre>
 */
public final class FileTail {
  private static final int AFTER_METADATA = 2 * Integer.BYTES;
  private static final int MAGIC = 0x50415231;
  private static final int LONGEST = 256 << 20;

  private FileTail() {}

  /** All three parts, or null if the file does not end in them. */
  public static byte @Nullable [] read(PositionedInput file) throws IOException {
    byte[] end = last(file, AFTER_METADATA);
    if (end == null || Bytes.getInt(end, Integer.BYTES) != MAGIC) {
      return null;
    }
    long length = Integer.toUnsignedLong(Integer.reverseBytes(Bytes.getInt(end, 0)));
    return last(file, length + AFTER_METADATA);
  }

  private static byte @Nullable [] last(PositionedInput file, long count) throws IOException {
    if (count > Math.min(file.length(), LONGEST)) {
      return null;
    }
    byte[] bytes = new byte[(int) count];
    file.readFully(file.length() - count, bytes, 0, bytes.length);
    return bytes;
  }
}
