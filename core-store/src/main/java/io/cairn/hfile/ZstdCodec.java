package io.cairn.hfile;

import com.github.luben.zstd.ZstdCompressCtx;
import com.github.luben.zstd.ZstdDecompressCtx;
import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteView;
import io.cairn.cell.Bytes;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Zstandard in either {@link ZstdFraming}. A payload that begins with a frame has Hadoop's. */
final class ZstdCodec extends BlockStreamCodec {
  /** Blocks come out as small as at the usual level 3, and a fifth sooner. */
  private static final int LEVEL = 2;

  private static final int FRAME_MAGIC = 0x28B52FFD;
  private static final int DICTIONARY_ID_BITS = 0x03;

  private final ZstdFraming framing;
  private @Nullable ZstdCompressCtx compressor;
  private @Nullable ZstdDecompressCtx decompressor;

  /** The frame needs a dictionary, which HBase keeps outside the file. */
  static final class DictionaryException extends IOException {
    private static final long serialVersionUID = 1L;
  }

  ZstdCodec(ZstdFraming framing) {
    this.framing = framing;
  }

  @Override
  public void compress(ByteView payload, ByteBuilder out) throws IOException {
    if (framing == ZstdFraming.BLOCK) {
      super.compress(payload, out);
      return;
    }
    byte[] array = out.reserve(worstCase(payload.length()));
    int at = out.length();
    out.setLength(
        at + compressChunk(payload.array(), payload.offset(), payload.length(), array, at));
  }

  @Override
  int compressChunk(byte[] from, int offset, int length, byte[] to, int at) {
    if (compressor == null) {
      compressor = new ZstdCompressCtx().setLevel(LEVEL);
    }
    return compressor.compressByteArray(to, at, to.length - at, from, offset, length);
  }

  @Override
  public ByteView decompress(ByteView stored, int size, ByteBuilder scratch) throws IOException {
    if (Bytes.getInt(stored.array(), stored.offset()) != FRAME_MAGIC) {
      return super.decompress(stored, size, scratch);
    }
    if (size > LARGEST_TRUSTED_SIZE) {
      StreamCodec stream = ZstdInputStreamNoFinalizer::new;
      return stream.decompress(stored, size, scratch);
    }
    byte[] array = scratch.reserve(size + BlockLayout.PADDING);
    scratch.setLength(
        decompressChunk(stored.array(), stored.offset(), stored.length(), array, 0, size));
    return scratch.view();
  }

  @Override
  int decompressChunk(byte[] from, int offset, int length, byte[] to, int at, int room)
      throws DictionaryException {
    if (Bytes.getInt(from, offset) == FRAME_MAGIC
        && (from[offset + Integer.BYTES] & DICTIONARY_ID_BITS) != 0) {
      throw new DictionaryException();
    }
    if (decompressor == null) {
      decompressor = new ZstdDecompressCtx();
    }
    return decompressor.decompressByteArray(to, at, room, from, offset, length);
  }

  @Override
  public void close() {
    if (compressor != null) {
      compressor.close();
    }
    if (decompressor != null) {
      decompressor.close();
    }
  }
}
