package io.cairn.hfile;

import io.cairn.cell.ByteView;
import io.cairn.cell.KeyRange;
import java.io.IOException;
import java.util.Arrays;

/** Points at one data block after another, holding one index block for each level. */
final class IndexCursor {
  /** Gets the index blocks below the root. */
  interface Loader {
    IndexBlock load(long offset, int size, BlockType type) throws IOException;
  }

  private final Loader loader;
  private final IndexBlock[] path;
  private final long[] pathOffsets;
  private final int[] entries;
  private final int leaf;
  private final ByteView key = new ByteView();
  private boolean valid;

  /** Points at nothing until the first {@link #seek}. */
  IndexCursor(Loader loader, IndexBlock root, int levels) {
    this.loader = loader;
    this.path = new IndexBlock[levels];
    this.pathOffsets = new long[levels];
    this.entries = new int[levels];
    this.leaf = levels - 1;
    path[0] = root;
    Arrays.fill(pathOffsets, -1);
  }

  /** A cursor at the same block, which another thread may take. */
  IndexCursor copy() {
    IndexCursor copy = new IndexCursor(loader, path[0], path.length);
    System.arraycopy(path, 0, copy.path, 0, path.length);
    System.arraycopy(pathOffsets, 0, copy.pathOffsets, 0, path.length);
    System.arraycopy(entries, 0, copy.entries, 0, path.length);
    copy.valid = valid;
    return copy;
  }

  boolean isValid() {
    return valid;
  }

  long offset() {
    return path[leaf].offset(entries[leaf]);
  }

  int size() {
    return path[leaf].size(entries[leaf]);
  }

  /**
   * A serialized key that is not after this block's first, nor before the last of the one before.
   */
  ByteView key() {
    return path[leaf].key(entries[leaf], key);
  }

  /** No row of this block is less than this one, and no row of an earlier block is greater. */
  ByteView row() {
    return Keys.toRow(path[leaf].key(entries[leaf], key));
  }

  /** The qualifier of this block's first cell, if the block begins within a row. */
  ByteView qualifier() {
    return Keys.toQualifier(path[leaf].key(entries[leaf], key));
  }

  boolean isFirst() {
    return Arrays.stream(entries).allMatch(entry -> entry == 0);
  }

  /** Whether no earlier block holds a cell of this row or a later one. */
  boolean covers(ByteView row) {
    return covers(path[leaf], entries[leaf], row);
  }

  /** True only if no later block holds a cell of this row. */
  boolean endsRow(ByteView row) {
    int next = entries[leaf] + 1;
    return next < path[leaf].count() && Keys.toRow(path[leaf].key(next, key)).compare(row) > 0;
  }

  private boolean covers(IndexBlock block, int entry, ByteView row) {
    int order = Keys.toRow(block.key(entry, key)).compare(row);
    return order < 0 || (order == 0 && Keys.leadsRow(block.key(entry, key)));
  }

  /** Points at the first block that may hold this row or a later one. */
  void seek(ByteView row) throws IOException {
    valid = path[0].count() > 0;
    for (int level = 0; valid && level <= leaf; level++) {
      IndexBlock block = load(level);
      entries[level] = Math.max(0, block.lastWhere(entry -> covers(block, entry, row)));
    }
  }

  void advance() throws IOException {
    int level = leaf;
    while (level >= 0 && entries[level] + 1 == path[level].count()) {
      level--;
    }
    valid = level >= 0;
    if (valid) {
      entries[level]++;
      while (++level <= leaf) {
        load(level);
        entries[level] = 0;
      }
    }
  }

  void retreat() throws IOException {
    int level = leaf;
    while (level >= 0 && entries[level] == 0) {
      level--;
    }
    valid = level >= 0;
    if (valid) {
      entries[level]--;
      while (++level <= leaf) {
        entries[level] = load(level).count() - 1;
      }
    }
  }

  /** The size of this block and as many of the next as {@code range} needs and the limit allows. */
  int sizeOfRun(KeyRange range, int limit) {
    IndexBlock block = path[leaf];
    int size = size();
    for (int entry = entries[leaf] + 1; entry < block.count(); entry++) {
      long longer = block.offset(entry) + block.size(entry) - offset();
      if (longer > limit || range.endsBefore(Keys.toRow(block.key(entry, key)))) {
        break;
      }
      size = (int) longer;
    }
    return size;
  }

  private IndexBlock load(int level) throws IOException {
    if (level > 0) {
      IndexBlock parent = path[level - 1];
      long offset = parent.offset(entries[level - 1]);
      if (offset != pathOffsets[level]) {
        BlockType type = level == leaf ? BlockType.LEAF_INDEX : BlockType.INTERMEDIATE_INDEX;
        path[level] = loader.load(offset, parent.size(entries[level - 1]), type);
        pathOffsets[level] = offset;
      }
    }
    return path[level];
  }
}
