package io.cairn.hfile;

import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteView;
import java.io.IOException;

/**
 * Compresses and decompresses whole payloads. It belongs to one thread, and may hold native memory.
 */
interface Codec extends AutoCloseable {
  /** The framing matters only for writing. */
  static Codec of(Compression compression, ZstdFraming framing) {
    return switch (compression) {
      case NONE -> new Identity();
      case GZ -> new StreamCodec.Gzip();
      case BZIP2 -> new StreamCodec.Bzip2();
      case SNAPPY -> new BlockStreamCodec.Snappy();
      case LZ4 -> new BlockStreamCodec.Lz4();
      case LZO -> new BlockStreamCodec.Lzo();
      case ZSTD -> new ZstdCodec(framing);
    };
  }

  /** Appends the stored form of a payload. */
  default void compress(ByteView payload, ByteBuilder out) throws IOException {
    throw new UnsupportedOperationException("this codec only reads");
  }

  /**
   * Restores a payload that is said to have {@code size} bytes. In a file without checksums that
   * claim may be wild, so much memory is taken only as the stored bytes bear it out.
   *
   * @param scratch an empty buffer that the result may use
   * @return bytes followed by {@link BlockLayout#PADDING}, if {@code stored} is
   * @throws IOException if the stored bytes are not of this codec
   */
  ByteView decompress(ByteView stored, int size, ByteBuilder scratch) throws IOException;

  @Override
  default void close() {}

  /** No compression, and no copy when reading. */
  final class Identity implements Codec {
    @Override
    public void compress(ByteView payload, ByteBuilder out) {
      out.put(payload);
    }

    @Override
    public ByteView decompress(ByteView stored, int size, ByteBuilder scratch) {
      return stored;
    }
  }
}
