package io.cairn.write;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import io.cairn.cell.ByteView;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * Sorted runs of packed rows, one after another in a temporary file that no crash leaves behind.
 */
final class SpilledRuns implements Closeable {
  private static final int BUFFER_SIZE = 64 << 10;

  private final Path directory;
  private final List<Run> runs = new ArrayList<>();
  private @Nullable FileChannel file;

  SpilledRuns(Path directory) {
    this.directory = directory;
  }

  boolean isEmpty() {
    return runs.isEmpty();
  }

  /** Empties the buffer into a new run. */
  void addRun(RowBuffer rows) throws IOException {
    if (file == null) {
      Path path = Files.createTempFile(Files.createDirectories(directory), "cairn-sort-", "");
      file = FileChannel.open(path, READ, WRITE, DELETE_ON_CLOSE);
    }
    FileChannel channel = file;
    long start = channel.position();
    OutputStream out = new BufferedOutputStream(Channels.newOutputStream(channel), BUFFER_SIZE);
    rows.sorted()
        .sendTo(
            row -> {
              ByteView bytes = row.bytes();
              out.write(bytes.array(), bytes.offset(), bytes.length());
            });
    out.flush();
    runs.add(new Run(channel, start, channel.position()));
  }

  /** Merges the runs, and forgets them after the last row. */
  RowSource merged() throws IOException {
    PriorityQueue<Run> heads = new PriorityQueue<>((a, b) -> a.row.compareTo(b.row));
    for (Run run : runs) {
      if (run.next()) {
        heads.add(run);
      }
    }
    return new RowSource() {
      private @Nullable Run least;

      @Override
      public @Nullable PackedRow next() throws IOException {
        if (least != null && least.next()) {
          heads.add(least);
        }
        least = heads.poll();
        if (least == null) {
          close();
          return null;
        }
        return least.row;
      }
    };
  }

  @Override
  public void close() throws IOException {
    runs.clear();
    if (file != null) {
      file.close();
      file = null;
    }
  }

  private static final class Run {
    final PackedRow row = new PackedRow();
    private final FileChannel file;
    private final long end;
    private long position;
    private ByteBuffer buffer = ByteBuffer.allocate(0);

    Run(FileChannel file, long start, long end) {
      this.file = file;
      this.position = start;
      this.end = end;
    }

    boolean next() throws IOException {
      if (!buffer.hasRemaining() && position == end) {
        return false;
      }
      require(Integer.BYTES);
      int length = PackedRow.length(buffer.array(), buffer.position());
      require(length);
      row.set(buffer.array(), buffer.position());
      buffer.position(buffer.position() + length);
      return true;
    }

    private void require(int count) throws IOException {
      if (buffer.remaining() >= count) {
        return;
      }
      // A buffer that grew for one large row shrinks again, or every run would end up that large.
      int capacity = Math.max(count, BUFFER_SIZE);
      buffer =
          capacity == buffer.capacity()
              ? buffer.compact()
              : ByteBuffer.allocate(capacity).put(buffer);
      buffer.limit((int) Math.min(capacity, buffer.position() + end - position));
      while (buffer.hasRemaining()) {
        int read = file.read(buffer, position);
        if (read < 0) {
          throw new EOFException("a spill file ends early");
        }
        position += read;
      }
      buffer.flip();
    }
  }
}
