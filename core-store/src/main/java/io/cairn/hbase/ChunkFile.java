package io.cairn.hbase;

import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteView;
import io.cairn.cell.Bytes;
import io.cairn.fs.FileSystems;
import io.cairn.fs.PositionedInput;
import io.cairn.plan.Workers;
import io.cairn.write.RowBinner;
import io.cairn.write.RowSorter;
import java.io.Closeable;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * A scratch file of chunks of packed rows, each for one of several key ranges. A chunk points back
 * to the one before it of the same range, so a reader needs to be told only of the last.
 *
 * <pre>chunk = rows, i64 offset of the chunk before, i32 its length; which is 0 if there is none
 * </pre>
 */
record ChunkFile(Path path, Map<Integer, Place> lastOfRange) implements Serializable {
  private static final int LINK_BYTES = Long.BYTES + Integer.BYTES;
  private static final Place NONE = new Place(0, 0);

  record Place(long offset, int length) implements Serializable {}

  /** Fills a file. */
  static final class Writer implements RowBinner.Sink, Closeable {
    private final ChunkFile file;
    private final DataOutputStream out;
    private long length;

    Writer(Path path, Configuration conf) throws IOException {
      this.file = new ChunkFile(path, new HashMap<>());
      this.out = FileSystems.of(path, conf).create(path, false);
    }

    @Override
    public void accept(int range, ByteView rows) throws IOException {
      Place before = file.lastOfRange.getOrDefault(range, NONE);
      out.write(rows.array(), rows.offset(), rows.length());
      out.writeLong(before.offset());
      out.writeInt(before.length());
      file.lastOfRange.put(range, new Place(length, rows.length()));
      length += rows.length() + LINK_BYTES;
    }

    ChunkFile file() {
      return file;
    }

    @Override
    public void close() throws IOException {
      out.close();
    }
  }

  /** The file, as far as the reader of one range needs to know it. */
  ChunkFile only(int range) {
    return new ChunkFile(path, Map.of(range, lastOfRange.getOrDefault(range, NONE)));
  }

  /** Hands over the chunks of the ranges that are known. */
  void read(RowSorter into, Workers.Attempt attempt) throws IOException {
    ByteBuilder buffer = new ByteBuilder();
    try (PositionedInput in = PositionedInput.open(FileSystems.of(path, attempt.conf()), path)) {
      for (Place last : lastOfRange.values()) {
        for (Place chunk = last; chunk.length() > 0; ) {
          attempt.proceed();
          int length = chunk.length();
          byte[] array = buffer.reserve(length + LINK_BYTES + Long.BYTES);
          in.readFully(chunk.offset(), array, 0, length + LINK_BYTES);
          into.add(new ByteView().set(array, 0, length));
          chunk = new Place(Bytes.getLong(array, length), Bytes.getInt(array, length + Long.BYTES));
        }
      }
    }
  }
}
