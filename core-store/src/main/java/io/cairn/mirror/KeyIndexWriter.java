package io.cairn.mirror;

import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteString;
import io.cairn.cell.ByteView;
import io.cairn.cell.Cell;
import io.cairn.hfile.BlockEncoding;
import io.cairn.hfile.BloomType;
import io.cairn.hfile.Compression;
import io.cairn.hfile.HFileOptions;
import io.cairn.hfile.HFileWriter;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;

/**
 * Writes the row keys of a part, so that a key's row number can be found without decoding the keys
 * before it. The file is an HFile with one cell for each group of keys:
 *
 * <pre>
 * row         the group's last key
 * timestamp   the row number of its first key
 * value       for each key: the length that it shares with the key before it in the group, the
 *             length of the rest, the rest
 * length      one byte below 128, or else two bytes with the highest bit set
 * </pre>
 */
final class KeyIndexWriter implements Closeable {
  static final int BLOCK_BYTES = 64 << 10;
  private static final int GROUP_KEYS = 32;

  /** Uncompressed: a scan with changes all over goes through every block, but few of their keys. */
  private static final HFileOptions OPTIONS =
      HFileOptions.DEFAULT
          .withEncoding(BlockEncoding.NONE)
          .withCompression(Compression.NONE)
          .withBloom(BloomType.NONE)
          .withBlockSize(BLOCK_BYTES);

  private final HFileWriter file;
  private final Cell cell = new Cell();
  private final ByteBuilder group = new ByteBuilder();
  private final ByteBuilder last = new ByteBuilder();
  private long rows;

  /** Takes over the stream. */
  KeyIndexWriter(OutputStream out) {
    this.file = new HFileWriter(out, OPTIONS);
    cell.family().set(ByteString.utf8("k").view());
  }

  /** Appends a key that is greater than the last. */
  void add(ByteView key) throws IOException {
    int shared =
        group.isEmpty()
            ? 0
            : Arrays.mismatch(last.array(), 0, last.length(), key.array(), key.offset(), key.end());
    putLength(shared);
    putLength(key.length() - shared);
    group.put(key.array(), key.offset() + shared, key.length() - shared);
    last.clear().put(key);
    if (++rows % GROUP_KEYS == 0) {
      endGroup();
    }
  }

  private void putLength(int length) {
    if (length <= Byte.MAX_VALUE) {
      group.putByte(length);
    } else {
      group.putShort(Short.MIN_VALUE | length);
    }
  }

  private void endGroup() throws IOException {
    cell.row().set(last.view());
    cell.value().set(group.view());
    file.append(cell, true);
    cell.setTimestamp(rows);
    group.clear();
  }

  /** Completes the file, and returns the number of keys. */
  long finish() throws IOException {
    if (!group.isEmpty()) {
      endGroup();
    }
    file.finish();
    return rows;
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
