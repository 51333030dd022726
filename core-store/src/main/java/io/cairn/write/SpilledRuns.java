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
import org.jspecify.annotations.Nullable;

/**
 * Sorted runs of packed rows, one after another in a temporary file that no crash leaves behind.
 */
final class SpilledRuns implements Closeable {
  private static final int BUFFER_SIZE = 64 << 10;
  private static final String NAME = "a spill file";

  private final Path directory;
  private final List<RunReader> runs = new ArrayList<>();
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
    RunReader.Input input =
        (position, into, offset, count) ->
            readFully(channel, position, ByteBuffer.wrap(into, offset, count));
    runs.add(new RunReader(NAME, input, start, channel.position(), BUFFER_SIZE));
  }

  private static void readFully(FileChannel file, long position, ByteBuffer into)
      throws IOException {
    for (long origin = position - into.position(); into.hasRemaining(); ) {
      if (file.read(into, origin + into.position()) < 0) {
        throw new EOFException(NAME + " ends early");
      }
    }
  }

  /** Merges the runs, and forgets them after the last row. */
  RowSource merged() throws IOException {
    RowSource rows = RunMerge.of(runs);
    return () -> {
      PackedRow row = rows.next();
      if (row == null) {
        close();
      }
      return row;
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
}
