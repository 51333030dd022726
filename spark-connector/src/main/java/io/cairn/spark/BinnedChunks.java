package io.cairn.spark;

import io.cairn.cell.ByteView;
import io.cairn.cell.SplitPoints;
import io.cairn.write.RowBinner;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Queue;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.TaskContext;
import org.apache.spark.util.TaskCompletionListener;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** The rows of some spool files as a task feeds them to the shuffle: in chunks, each of one bin. */
final class BinnedChunks implements Iterator<Tuple2<Integer, byte[]>> {
  private final Iterator<SpoolFile> files;
  private final Configuration conf;
  private final Queue<Tuple2<Integer, byte[]>> ready = new ArrayDeque<>();
  private final RowBinner binner;
  private SpoolFile.@Nullable Reader reader;
  private boolean flushed;

  BinnedChunks(List<SpoolFile> files, SplitPoints bins, Configuration conf) {
    this.files = files.iterator();
    this.conf = conf;
    // The last chunks are all copied at once.
    int memory = TaskMemory.reserve(RowBinner.ALL_CHUNKS) / 2;
    this.binner =
        new RowBinner(
            bins, memory, (bin, rows) -> ready.add(new Tuple2<>(bin, rows.toByteArray())));
    TaskContext.get()
        .addTaskCompletionListener((TaskCompletionListener) ended -> Io.run(this::closeReader));
  }

  @Override
  public boolean hasNext() {
    while (ready.isEmpty() && !flushed) {
      TaskContext.get().killTaskIfInterrupted();
      Io.run(this::advance);
    }
    return !ready.isEmpty();
  }

  private void advance() throws IOException {
    ByteView rows = reader == null ? null : reader.next();
    if (rows != null) {
      binner.addAll(rows);
      return;
    }
    closeReader();
    if (files.hasNext()) {
      reader = files.next().open(conf);
    } else {
      binner.flush();
      flushed = true;
    }
  }

  private void closeReader() throws IOException {
    if (reader != null) {
      reader.close();
      reader = null;
    }
  }

  @Override
  public Tuple2<Integer, byte[]> next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    return ready.remove();
  }
}
