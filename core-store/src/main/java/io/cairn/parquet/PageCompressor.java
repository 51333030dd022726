package io.cairn.parquet;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdCompressCtx;
import io.cairn.cell.ByteBuilder;
import io.cairn.error.UsageException;
import io.cairn.hfile.Compression;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.zip.GZIPOutputStream;
import net.jpountz.lz4.LZ4Compressor;
import net.jpountz.lz4.LZ4Factory;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.compression.CompressionCodecFactory.BytesInputCompressor;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.jspecify.annotations.Nullable;
import org.xerial.snappy.Snappy;

/**
 * Compresses a page from one array into another. Parquet's own codecs copy it through streams, and
 * turn an empty page into bytes that other readers refuse. A result holds until the next call.
 */
final class PageCompressor implements BytesInputCompressor {
  private static final int ZSTD_LEVEL = 3;

  private final CompressionCodecName codec;
  private final ByteBuilder out = new ByteBuilder();
  private @Nullable ZstdCompressCtx zstd;

  PageCompressor(Compression compression) {
    this.codec = codecOf(compression);
  }

  static CompressionCodecName codecOf(Compression compression) {
    return switch (compression) {
      case NONE -> CompressionCodecName.UNCOMPRESSED;
      case GZ -> CompressionCodecName.GZIP;
      case SNAPPY -> CompressionCodecName.SNAPPY;
      case LZ4 -> CompressionCodecName.LZ4_RAW;
      case ZSTD -> CompressionCodecName.ZSTD;
      default ->
          throw new UsageException(
              "Parquet cannot be written with " + compression + "; use snappy, zstd, lz4 or gz");
    };
  }

  @Override
  @SuppressWarnings({"deprecation", "ByteBufferBackingArray"}) // Every page wraps an array.
  public BytesInput compress(BytesInput page) throws IOException {
    if (codec == CompressionCodecName.UNCOMPRESSED) {
      return page;
    }
    ByteBuffer raw = page.toByteBuffer();
    int length = compress(raw.array(), raw.arrayOffset() + raw.position(), raw.remaining());
    return BytesInput.from(out.array(), 0, length);
  }

  private int compress(byte[] raw, int offset, int length) throws IOException {
    return switch (codec) {
      case SNAPPY ->
          Snappy.compress(raw, offset, length, out.reserve(Snappy.maxCompressedLength(length)), 0);
      case LZ4_RAW -> {
        LZ4Compressor lz4 = LZ4Factory.fastestInstance().fastCompressor();
        yield lz4.compress(raw, offset, length, out.reserve(lz4.maxCompressedLength(length)), 0);
      }
      case ZSTD -> {
        byte[] room = out.reserve(Math.toIntExact(Zstd.compressBound(length)));
        if (zstd == null) {
          zstd = new ZstdCompressCtx().setLevel(ZSTD_LEVEL);
        }
        yield zstd.compressByteArray(room, 0, room.length, raw, offset, length);
      }
      default -> {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream gzip = new GZIPOutputStream(packed)) {
          gzip.write(raw, offset, length);
        }
        yield out.clear().put(packed.toByteArray()).length();
      }
    };
  }

  @Override
  public CompressionCodecName getCodecName() {
    return codec;
  }

  @Override
  public void release() {
    if (zstd != null) {
      zstd.close();
    }
  }
}
