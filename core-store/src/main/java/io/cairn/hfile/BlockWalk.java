package io.cairn.hfile;

import io.cairn.cell.ByteView;
import io.cairn.cell.Cell;
import io.cairn.fs.PositionedInput;
import java.io.Closeable;
import java.io.IOException;

/**
 * Goes through a file's cells to its end, and tells where the blocks begin. Unlike {@link
 * HFileCursor} it is not made for speed, and reads each block with a request of its own.
 */
public final class BlockWalk implements Closeable {
  private final PositionedInput file;
  private final Codec codec;
  private final BlockReader blocks;
  private final BlockType blockType;
  private final BlockDecoder decoder;
  private final IndexCursor nextBlock;
  private long blockOffset;
  private boolean startsBlock;

  BlockWalk(PositionedInput file, FileLayout layout, ByteView row) throws IOException {
    this.file = file;
    codec = layout.newCodec();
    blocks = new BlockReader(file, codec);
    blockType = layout.format().encoding().blockType();
    decoder = layout.format().newDecoder();
    nextBlock = layout.newIndexCursor(file, codec);
    nextBlock.seek(row);
  }

  /** Moves to the next cell; false at the end of the file. */
  public boolean next() throws IOException {
    try {
      startsBlock = !decoder.hasMore();
      if (!startsBlock) {
        decoder.decodeNext();
      } else if (nextBlock.isValid()) {
        blockOffset = nextBlock.offset();
        decoder.start(blocks.read(blockOffset, nextBlock.size(), blockType));
        nextBlock.advance();
      } else {
        return false;
      }
      return true;
    } catch (MalformedException | IndexOutOfBoundsException e) {
      throw MalformedException.inBlock(file, blockOffset, e);
    }
  }

  /** The current cell, until the next move. */
  public Cell cell() {
    return decoder.cell;
  }

  public boolean startsBlock() {
    return startsBlock;
  }

  /** Whether the index lists the next block under a key that comes before all cells of this row. */
  public boolean isNextBlockListedBefore(ByteView row) {
    return nextBlock.isValid() && nextBlock.covers(row);
  }

  /** Whether there is a next block, and the index lists it under a row after this one. */
  public boolean isNextBlockListedAfter(ByteView row) {
    return nextBlock.isValid() && nextBlock.row().compare(row) > 0;
  }

  @Override
  public void close() {
    codec.close();
  }
}
