package io.cairn.hfile;

import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteView;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Builds the data index. Leaves are written among the data blocks as they fill up, and the levels
 * above them at the end.
 */
final class IndexWriter {
  /** Keeps the tree shallow when keys are so long that a few fill a block. */
  private static final int LEAST_FAN_OUT = 16;

  /** What the trailer says about the index. */
  record Root(long offset, int entries, int levels, long indexSize) {}

  private final BlockWriter blocks;
  private final int blockSize;
  private final IndexBlock leaf = new IndexBlock();
  private final IndexBlock leaves = new IndexBlock();
  private final List<Integer> leafCounts = new ArrayList<>();
  private final ByteBuilder payload = new ByteBuilder();
  private final ByteView key = new ByteView();
  private long dataBlocks;
  private long indexSize;

  IndexWriter(BlockWriter blocks, int blockSize) {
    this.blocks = blocks;
    this.blockSize = blockSize;
  }

  /** Lists the data block that has just been written. */
  void add(long offset, int size, ByteView key) throws IOException {
    leaf.add(offset, size, key);
    dataBlocks++;
    if (leaf.payloadSize() >= blockSize) {
      writeLeaf();
    }
  }

  /** Writes the last leaf, which belongs before the last bloom chunks. */
  void finishLeaves() throws IOException {
    if (leaves.count() > 0 && leaf.count() > 0) {
      writeLeaf();
    }
  }

  private void writeLeaf() throws IOException {
    leafCounts.add(leaf.count());
    writeChild(leaf, BlockType.LEAF_INDEX, leaves);
  }

  private void writeChild(IndexBlock child, BlockType type, IndexBlock parent) throws IOException {
    long offset = blocks.offset();
    parent.add(offset, blocks.write(type, child.write(payload.clear()).view()), child.key(0, key));
    indexSize += payload.length();
    child.clear();
  }

  /** Writes the intermediate levels and the root. */
  Root finish() throws IOException {
    int levels = leaves.count() == 0 ? 1 : 2;
    IndexBlock root = levels == 1 ? leaf : leaves;
    for (; root.payloadSize() > blockSize && root.count() > LEAST_FAN_OUT; levels++) {
      root = writeLevel(root);
    }
    root.writeAsRoot(payload.clear());
    if (levels > 1) {
      appendMiddleKey();
    }
    long offset = blocks.offset();
    blocks.write(BlockType.ROOT_INDEX, payload.view());
    return new Root(offset, root.count(), levels, indexSize + payload.length());
  }

  private IndexBlock writeLevel(IndexBlock level) throws IOException {
    IndexBlock parent = new IndexBlock();
    IndexBlock child = new IndexBlock();
    for (int i = 0; i < level.count(); i++) {
      child.add(level.offset(i), level.size(i), level.key(i, key));
      if (i == level.count() - 1
          || (child.payloadSize() >= blockSize && child.count() >= LEAST_FAN_OUT)) {
        writeChild(child, BlockType.INTERMEDIATE_INDEX, parent);
      }
    }
    return parent;
  }

  /** Says which entry of which leaf lists the middle data block, where HBase would split. */
  private void appendMiddleKey() {
    long entry = (dataBlocks - 1) / 2;
    int index = 0;
    for (; entry >= leafCounts.get(index); index++) {
      entry -= leafCounts.get(index);
    }
    payload.putLong(leaves.offset(index)).putInt(leaves.size(index)).putInt((int) entry);
  }
}
