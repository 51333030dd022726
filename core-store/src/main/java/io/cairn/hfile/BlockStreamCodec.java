package io.cairn.hfile;

import io.airlift.compress.lzo.LzoDecompressor;
import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteView;
import io.cairn.cell.Bytes;
import java.io.IOException;
import net.jpountz.lz4.LZ4Factory;

/**
 * A codec in Hadoop's block stream, whose chunks are compressed one by one.
 *
 * <pre>
 * stream = group... [i32 0]
 * group  = i32 uncompressed size, chunk...
 * chunk  = i32 compressed size, bytes
 * </pre>
 */
abstract class BlockStreamCodec implements Codec {
  /** The most input whose chunk fits, before and after, in the buffers of all of HBase's codecs. */
  static final int CHUNK_LIMIT = 218_422;

  /** More memory than this is taken only as the stored bytes bear out the need. */
  static final int LARGEST_TRUSTED_SIZE = 16 << 20;

  /** Snappy, LZ4 and LZO cannot do better. Zstandard can, but HBase's chunks are small. */
  private static final long GREATEST_RATIO = 256;

  private final ByteReader in = new ByteReader();

  /** Writes into an array that has the room which {@link #worstCase} asks for. */
  int compressChunk(byte[] from, int offset, int length, byte[] to, int at) throws IOException {
    throw new UnsupportedOperationException("this codec only reads");
  }

  /** Returns the size of the result, which may not exceed {@code room}. */
  abstract int decompressChunk(byte[] from, int offset, int length, byte[] to, int at, int room)
      throws IOException;

  /** Snappy's bound, and 64 bytes more: that covers LZ4 and Zstandard too. */
  static int worstCase(int length) {
    return length + length / 6 + 96;
  }

  @Override
  public void compress(ByteView payload, ByteBuilder out) throws IOException {
    out.putInt(payload.length());
    for (int from = payload.offset(); from < payload.end(); ) {
      int length = Math.min(CHUNK_LIMIT, payload.end() - from);
      byte[] array = out.reserve(Integer.BYTES + worstCase(length));
      int start = out.length() + Integer.BYTES;
      int size = compressChunk(payload.array(), from, length, array, start);
      Bytes.putInt(array, out.length(), size);
      out.setLength(start + size);
      from += length;
    }
    if (payload.length() > CHUNK_LIMIT) {
      out.putInt(0);
    }
  }

  @Override
  public ByteView decompress(ByteView stored, int size, ByteBuilder scratch) throws IOException {
    in.reset(stored);
    while (scratch.length() < size) {
      int group = in.readInt();
      Format.check(
          group > 0 && group <= size - scratch.length(), "disagrees with itself about its size");
      for (int end = scratch.length() + group; scratch.length() < end; ) {
        int length = in.readInt();
        int from = in.skip(length);
        int at = scratch.length();
        int room =
            (int) Math.min(end - at, Math.max(LARGEST_TRUSTED_SIZE, GREATEST_RATIO * length));
        byte[] array = scratch.reserve(room + BlockLayout.PADDING);
        scratch.setLength(at + decompressChunk(in.bytes, from, length, array, at, room));
      }
    }
    return scratch.view();
  }

  /** Chunks of raw Snappy. */
  static final class Snappy extends BlockStreamCodec {
    @Override
    int compressChunk(byte[] from, int offset, int length, byte[] to, int at) throws IOException {
      return org.xerial.snappy.Snappy.compress(from, offset, length, to, at);
    }

    @Override
    int decompressChunk(byte[] from, int offset, int length, byte[] to, int at, int room)
        throws IOException {
      // The native code trusts this length, and would write past the array.
      int size = org.xerial.snappy.Snappy.uncompressedLength(from, offset, length);
      Format.check(size >= 0 && size <= room, "disagrees with itself about its size");
      return org.xerial.snappy.Snappy.uncompress(from, offset, length, to, at);
    }
  }

  /** Chunks that are raw LZ4 blocks. */
  static final class Lz4 extends BlockStreamCodec {
    private static final LZ4Factory LZ4 = LZ4Factory.fastestInstance();

    @Override
    int compressChunk(byte[] from, int offset, int length, byte[] to, int at) {
      return LZ4.fastCompressor().compress(from, offset, length, to, at);
    }

    @Override
    int decompressChunk(byte[] from, int offset, int length, byte[] to, int at, int room) {
      return LZ4.safeDecompressor().decompress(from, offset, length, to, at, room);
    }
  }

  /** Chunks of raw LZO1X. */
  static final class Lzo extends BlockStreamCodec {
    private final LzoDecompressor lzo = new LzoDecompressor();

    @Override
    int decompressChunk(byte[] from, int offset, int length, byte[] to, int at, int room) {
      return lzo.decompress(from, offset, length, to, at, room);
    }
  }
}
