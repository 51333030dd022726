package io.cairn.write;

import io.cairn.error.CorruptFileException;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Reads packed rows that lie one after another in a part of a file. */
final class RunReader implements RowSource {
  interface Input {
    /** Reads exactly {@code count} bytes. */
    void readFully(long position, byte[] into, int offset, int count) throws IOException;
  }

  private final String name;
  private final Input file;
  private final long end;
  private final int readBytes;
  private final PackedRow row = new PackedRow();
  private long position;
  private byte[] buffer = new byte[0];
  private int offset;
  private int limit;

  RunReader(String name, Input file, long start, long end, int readBytes) {
    this.name = name;
    this.file = file;
    this.position = start;
    this.end = end;
    this.readBytes = (int) Math.min(readBytes, end - start);
  }

  /** Reads rows that are in memory. */
  RunReader(byte[] rows, int length) {
    this("a page of rows", (from, into, at, count) -> {}, 0, 0, 0);
    this.buffer = rows;
    this.limit = length;
  }

  @Override
  public @Nullable PackedRow next() throws IOException {
    if (limit - offset < PackedRow.HEADER) {
      if (offset == limit && position == end) {
        return null;
      }
      fill(PackedRow.HEADER);
    }
    int length = PackedRow.length(buffer, offset);
    if (length < PackedRow.HEADER + PackedRow.keyLength(buffer, offset)) {
      throw damaged(length);
    }
    if (limit - offset < length) {
      fill(length);
    }
    offset += length;
    return row.set(buffer, offset - length);
  }

  private void fill(int needed) throws IOException {
    int kept = limit - offset;
    if (needed - kept > end - position) {
      throw damaged(needed);
    }
    // A buffer that grew for one large row shrinks again, or every run would end up that large.
    int capacity = Math.max(needed, readBytes);
    byte[] filled = capacity == buffer.length ? buffer : new byte[capacity];
    System.arraycopy(buffer, offset, filled, 0, kept);
    int count = (int) Math.min(capacity - kept, end - position);
    file.readFully(position, filled, kept, count);
    position += count;
    buffer = filled;
    offset = 0;
    limit = kept + count;
  }

  private CorruptFileException damaged(int length) {
    return new CorruptFileException(name, "a row claims " + length + " bytes");
  }
}
