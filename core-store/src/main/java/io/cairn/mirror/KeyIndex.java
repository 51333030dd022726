package io.cairn.mirror;

import io.cairn.cell.ByteView;
import io.cairn.cell.Cell;
import io.cairn.cell.KeyRanges;
import io.cairn.error.CorruptFileException;
import io.cairn.fs.FileSystems;
import io.cairn.hfile.HFileCursor;
import io.cairn.hfile.HFileReader;
import java.io.Closeable;
import java.io.IOException;
import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Finds the row numbers of ascending keys, in the file that {@link KeyIndexWriter} describes. */
final class KeyIndex implements Closeable {
  /** Stepping over this many groups is quicker than a seek, and lets the cursor read ahead. */
  private static final int NEAR_GROUPS = 128;

  private final String name;
  private final long rows;
  private final HFileCursor groups;
  private boolean started;
  private boolean ended;
  private int at;

  KeyIndex(Path path, long rows, Configuration conf) throws IOException {
    HFileReader file = open(path, conf);
    this.name = file.name();
    this.rows = rows;
    this.groups = file.intoCursor(KeyRanges.ALL);
  }

  static HFileReader open(Path path, Configuration conf) throws IOException {
    return HFileReader.open(FileSystems.of(path, conf), path);
  }

  /** The key's row number or, if it is absent, the complement of the number of lesser keys. */
  long find(ByteView key) throws IOException {
    if (!reach(key)) {
      return ~rows;
    }
    long found = findInGroup(groups.cell(), key);
    if (Math.max(found, ~found) >= rows) {
      throw malformed();
    }
    return found;
  }

  /** How many keys are less than this one. */
  long countBefore(ByteView key) throws IOException {
    long found = find(key);
    return Math.max(found, ~found);
  }

  /** Moves to the only group that can hold the key; false if it is greater than all. */
  private boolean reach(ByteView key) throws IOException {
    for (int step = 0; started && !ended && step < NEAR_GROUPS; step++) {
      if (groups.cell().row().compare(key) >= 0) {
        return true;
      }
      ended = !groups.next();
    }
    started = true;
    ended = ended || !groups.skipTo(key);
    return !ended;
  }

  /** Spells out no key: one that shares more with the last than the wanted key does is less too. */
  private long findInGroup(Cell group, ByteView key) {
    byte[] bytes = group.value().array();
    int end = group.value().end();
    at = group.value().offset();
    int matched = 0;
    for (long row = group.timestamp(); end - at >= 2 && row >= 0; row++) {
      int shared = readLength(bytes, end);
      int rest = readLength(bytes, end);
      if (rest > end - at) {
        break;
      }
      if (shared < matched) {
        return ~row;
      }
      if (shared == matched) {
        int same =
            Arrays.mismatch(bytes, at, at + rest, key.array(), key.offset() + matched, key.end());
        if (same < 0) {
          return row;
        }
        matched += same;
        if (matched == key.length()
            || (same < rest && Byte.compareUnsigned(bytes[at + same], key.byteAt(matched)) > 0)) {
          return ~row;
        }
      }
      at += rest;
    }
    throw malformed();
  }

  private int readLength(byte[] bytes, int end) {
    if (at >= end || (bytes[at] < 0 && at + 1 >= end)) {
      throw malformed();
    }
    int first = bytes[at++];
    return first >= 0 ? first : (first & Byte.MAX_VALUE) << Byte.SIZE | (bytes[at++] & 0xFF);
  }

  private CorruptFileException malformed() {
    return new CorruptFileException(name, "it is not the key index of its part of the mirror");
  }

  @Override
  public void close() throws IOException {
    groups.close();
  }
}
