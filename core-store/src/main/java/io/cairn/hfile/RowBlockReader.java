package io.cairn.hfile;

import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteView;
import io.cairn.cell.KeyRanges;
import java.io.IOException;

/** Turns a file's data blocks into {@link RowBlock}s, for one thread at a time. */
final class RowBlockReader {
  private static final int LONGEST_READ = 256 << 10;

  final BlockReader blocks;
  final ReadAhead ahead;
  private final CachedFile file;
  private final BlockDecoder decoder;
  private final ByteBuilder buffer = new ByteBuilder(256);

  RowBlockReader(CachedFile file) {
    this.file = file;
    this.blocks = new BlockReader(file.file, file.codec);
    this.ahead = new ReadAhead(blocks, LONGEST_READ);
    this.decoder = file.layout.format().newDecoder();
  }

  /** It holds until the next call. */
  ByteView payload(IndexCursor index) throws IOException {
    return blocks.read(index.offset(), index.size(), file.layout.format().encoding().blockType());
  }

  /** A block for the cache has all its rows; any other has only those that are wanted. */
  RowBlock decode(ByteView payload, IndexCursor index, KeyRanges wanted, boolean forCache) {
    try {
      decoder.start(payload);
      KeyRanges rows = forCache ? KeyRanges.ALL : wanted;
      buffer.clear().reserve(forCache ? payload.length() * 3 / 2 : 0);
      return RowBlock.decode(decoder, index, rows, file.stamp, buffer, forCache);
    } catch (MalformedException | IndexOutOfBoundsException e) {
      throw MalformedException.inBlock(file.file, index.offset(), e);
    }
  }
}
