package io.cairn.hfile;

import io.cairn.cell.Cell;
import io.cairn.error.UsageException;
import java.io.Serializable;

/**
 * How to write an HFile.
 *
 * @param zstdFraming matters only under {@link Compression#ZSTD}
 * @param bloomPrefixLength matters only under {@link BloomType#ROWPREFIX_FIXED_LENGTH}
 * @param blockSize the size of a data block's cells before encoding and compression
 */
public record HFileOptions(
    BlockEncoding encoding,
    Compression compression,
    ZstdFraming zstdFraming,
    BloomType bloom,
    int bloomPrefixLength,
    int blockSize)
    implements Serializable {
  /** The limit of the block size, in bytes. */
  public static final int LARGEST_BLOCK_SIZE = 16 << 20;

  /** What a stock HBase 2 reads with no native library. */
  public static final HFileOptions DEFAULT =
      new HFileOptions(
          BlockEncoding.FAST_DIFF, Compression.LZ4, ZstdFraming.BLOCK, BloomType.ROW, 0, 64 << 10);

  public HFileOptions {
    if (!compression.isWritable()) {
      throw new UsageException(
          "Cairn reads " + compression + " but writes only none, gz, snappy, lz4 and zstd");
    }
    if (bloom == BloomType.ROWPREFIX_FIXED_LENGTH
        && (bloomPrefixLength < 1 || bloomPrefixLength > Cell.MAX_ROW_LENGTH)) {
      throw new UsageException(
          "a prefix bloom filter needs a prefix length from 1 to " + Cell.MAX_ROW_LENGTH);
    }
    if (blockSize < 1 || blockSize > LARGEST_BLOCK_SIZE) {
      throw new UsageException(
          "the block size must be from 1 to " + LARGEST_BLOCK_SIZE + " bytes, not " + blockSize);
    }
  }

  /** With another layout of cells. */
  public HFileOptions withEncoding(BlockEncoding encoding) {
    return new HFileOptions(
        encoding, compression, zstdFraming, bloom, bloomPrefixLength, blockSize);
  }

  /** With another codec, which must be one that Cairn writes. */
  public HFileOptions withCompression(Compression compression) {
    return new HFileOptions(
        encoding, compression, zstdFraming, bloom, bloomPrefixLength, blockSize);
  }

  /** With another framing of ZSTD. */
  public HFileOptions withZstdFraming(ZstdFraming zstdFraming) {
    return new HFileOptions(
        encoding, compression, zstdFraming, bloom, bloomPrefixLength, blockSize);
  }

  /** With another kind of bloom filter. */
  public HFileOptions withBloom(BloomType bloom) {
    return withBloom(bloom, bloomPrefixLength);
  }

  /** The same with the length of a prefix. */
  public HFileOptions withBloom(BloomType bloom, int bloomPrefixLength) {
    return new HFileOptions(
        encoding, compression, zstdFraming, bloom, bloomPrefixLength, blockSize);
  }

  /** With another size of blocks, in bytes. */
  public HFileOptions withBlockSize(int blockSize) {
    return new HFileOptions(
        encoding, compression, zstdFraming, bloom, bloomPrefixLength, blockSize);
  }
}
