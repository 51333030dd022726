package io.cairn.hfile;

import static io.cairn.hfile.BlockLayout.HEADER_SIZE;

import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteView;
import io.cairn.cell.Bytes;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.zip.CRC32C;

/** Compresses payloads and appends them to a file as blocks, in the {@link BlockLayout}. */
final class BlockWriter {
  private static final int CHECKSUM_SPAN = 16 << 10;

  private final OutputStream out;
  private final Codec codec;
  private final CRC32C checksum = new CRC32C();
  private final ByteBuilder block = new ByteBuilder();
  private final long[] lastOffsets = new long[BlockType.values().length];
  private long offset;
  private long uncompressedSize;

  BlockWriter(OutputStream out, Codec codec) {
    this.out = out;
    this.codec = codec;
    Arrays.fill(lastOffsets, -1);
  }

  /** Where the next block will begin. */
  long offset() {
    return offset;
  }

  /** Where the latest block of a type begins, or -1. */
  @SuppressWarnings("EnumOrdinal")
  long lastOffset(BlockType type) {
    return lastOffsets[type.ordinal()];
  }

  /** The headers and payloads so far, before compression. */
  long uncompressedSize() {
    return uncompressedSize;
  }

  /** Writes a block and returns its whole size. */
  @SuppressWarnings("EnumOrdinal")
  int write(BlockType type, ByteView payload) throws IOException {
    block.clear().reserve(HEADER_SIZE);
    block.setLength(HEADER_SIZE);
    codec.compress(payload, block);
    int checkedSize = block.length();
    int checksumBytes = (int) BlockLayout.checksumBytes(checkedSize, CHECKSUM_SPAN);
    byte[] bytes = block.reserve(checksumBytes);
    int size = checkedSize + checksumBytes;

    Bytes.putLong(bytes, 0, type.magic());
    Bytes.putInt(bytes, BlockLayout.REST_SIZE, size - HEADER_SIZE);
    Bytes.putInt(bytes, BlockLayout.PAYLOAD_SIZE, payload.length());
    Bytes.putLong(bytes, BlockLayout.PREVIOUS_BLOCK, lastOffset(type));
    bytes[BlockLayout.CHECKSUM_TYPE] = BlockLayout.CRC32C;
    Bytes.putInt(bytes, BlockLayout.CHECKSUM_SPAN, CHECKSUM_SPAN);
    Bytes.putInt(bytes, BlockLayout.CHECKED_SIZE, checkedSize);
    for (int from = 0; from < checkedSize; from += CHECKSUM_SPAN) {
      checksum.reset();
      checksum.update(bytes, from, Math.min(CHECKSUM_SPAN, checkedSize - from));
      block.putInt((int) checksum.getValue());
    }

    out.write(bytes, 0, size);
    lastOffsets[type.ordinal()] = offset;
    offset += size;
    uncompressedSize += HEADER_SIZE + payload.length();
    return size;
  }
}
