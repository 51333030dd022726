package io.cairn.hfile;

import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteView;
import io.cairn.cell.Cell;
import java.io.IOException;

/** The two bloom filters of a file being written: the general one, and one of deleted families. */
final class FileBlooms {
  private final BloomType type;
  private final int prefixLength;
  private final BloomWriter general;
  private final BloomWriter deletedFamilies = BloomWriter.ofRows();
  private final ByteView prefix = new ByteView();
  private final ByteBuilder columnKey = new ByteBuilder();

  FileBlooms(HFileOptions options) {
    type = options.bloom();
    prefixLength =
        type == BloomType.ROWPREFIX_FIXED_LENGTH ? options.bloomPrefixLength() : Integer.MAX_VALUE;
    general = type == BloomType.ROWCOL ? BloomWriter.ofColumns() : BloomWriter.ofRows();
  }

  void addRow(ByteView row) {
    if (type == BloomType.ROW || type == BloomType.ROWPREFIX_FIXED_LENGTH) {
      general.add(prefix.set(row.array(), row.offset(), Math.min(prefixLength, row.length())));
    }
  }

  void addColumn(Cell cell) {
    if (type == BloomType.ROWCOL) {
      general.add(Keys.writeFirst(columnKey.clear(), cell.row(), cell.qualifier()).view());
    }
  }

  /** A filter of columns finds such a marker by its empty qualifier, and needs no second filter. */
  void addFamilyMarker(ByteView row) {
    if (type != BloomType.ROWCOL) {
      deletedFamilies.add(row);
    }
  }

  void writeFullChunks(BlockWriter blocks) throws IOException {
    general.writeChunks(blocks);
    deletedFamilies.writeChunks(blocks);
  }

  void writeLastChunks(BlockWriter blocks) throws IOException {
    general.finishChunk();
    deletedFamilies.finishChunk();
    writeFullChunks(blocks);
  }

  void describe(FileInfo info) {
    if (!general.isEmpty()) {
      info.putChoice(FileInfo.BLOOM_TYPE, type);
      info.put(FileInfo.LAST_BLOOM_KEY, general.lastKey());
      if (type == BloomType.ROWPREFIX_FIXED_LENGTH) {
        info.putInt(FileInfo.BLOOM_PREFIX_LENGTH, prefixLength);
      }
    }
  }

  void writeMeta(BlockWriter blocks) throws IOException {
    general.writeMeta(blocks, BlockType.BLOOM_META);
    deletedFamilies.writeMeta(blocks, BlockType.DELETE_FAMILY_BLOOM_META);
  }
}
