package io.cairn.load;

import io.cairn.cell.ByteView;
import io.cairn.write.RowBinner;
import java.io.Closeable;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import org.apache.hadoop.fs.Path;

/**
 * Work for an {@link Engine}: readers send chunks to numbered bins, and each writer gets its bins
 * in order. Any task may run several times, also at once. Tasks leave their results in the {@link
 * Scratch} folder, and bad input is such a result, not a failure.
 */
public interface Work extends Serializable {
  /** What one reader reads: its size, and the hosts that store it. */
  record Share(long bytes, List<String> hosts) implements Serializable {}

  /** Takes the chunks of one writer, bin after bin. */
  interface Writer extends Closeable {
    void add(int bin, ByteView chunk) throws IOException;

    void finish() throws IOException;
  }

  /** A path on each file system that the readers read. */
  List<Path> inputs();

  List<Share> shares();

  /** About how many bytes a reader sends at most. */
  long mostSentBytes();

  void read(int share, RowBinner.Sink bins, Task task) throws IOException;

  /** Zero if the readers send nothing. */
  int writerCount();

  int writerOf(int bin);

  Writer writer(int index, Task task) throws IOException;
}
