package io.cairn.spark.write;

import io.cairn.cell.ByteView;
import io.cairn.spark.engine.TaskMemory;
import io.cairn.write.RowSource;
import io.cairn.write.RunBuffer;
import java.io.IOException;
import org.apache.spark.TaskContext;
import org.apache.spark.memory.MemoryConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Gathers a task's rows into sorted runs. It grows as far as Spark lets it, and when another step
 * of the task is short of memory, it writes its rows early and gives all back.
 */
final class SpoolBuffer extends TaskMemory {
  static final int MOST_BYTES = 64 << 20;

  /** Takes a run, whose rows hold until it returns. */
  interface Runs {
    void write(RowSource sorted) throws IOException;
  }

  private final Runs runs;
  private final Thread owner = Thread.currentThread();
  private @Nullable RunBuffer rows;
  private boolean asking;
  private boolean refused;
  private volatile boolean wantedBack;

  SpoolBuffer(TaskContext task, Runs runs) {
    super(task);
    this.runs = runs;
  }

  void add(ByteView row) throws IOException {
    if (wantedBack) {
      giveBack();
    }
    if (rows == null) {
      mayHold(0);
      rows = new RunBuffer(this::mayHold);
    }
    if (!rows.offer(row)) {
      countSpill(refused ? rows.size() : 0);
      runs.write(rows.sorted());
      rows.offer(row);
    }
  }

  private boolean mayHold(long pageBytes) {
    long wanted = RunBuffer.BASE_BYTES + pageBytes;
    if (wanted > getUsed() && wanted <= MOST_BYTES) {
      asking = true;
      acquireMemory(wanted - getUsed());
      asking = false;
    }
    refused = wanted > getUsed() && wanted <= MOST_BYTES;
    return wanted <= getUsed();
  }

  /** The bytes of the rows that it holds. */
  long size() {
    return rows == null ? 0 : rows.size();
  }

  /** Hands over the rows that it holds. */
  void flush(Runs taker) throws IOException {
    if (rows != null) {
      taker.write(rows.sorted());
    }
  }

  /** Forgets the rows that it holds. */
  void release() {
    rows = null;
    freeMemory(getUsed());
  }

  /**
   * A row may be half added if the call comes from another thread, such as one that feeds Python,
   * or in answer to this buffer's own request. The memory is then given back at the next row.
   */
  @Override
  public long spill(long size, MemoryConsumer trigger) throws IOException {
    if (equals(trigger)) {
      return 0;
    }
    wantedBack = true;
    return owner.equals(Thread.currentThread()) && !asking ? giveBack() : 0;
  }

  private long giveBack() throws IOException {
    long held = getUsed();
    wantedBack = false;
    countSpill(size());
    flush(runs);
    release();
    return held;
  }

  /** Only a run that more memory would have made longer shows as a spill. */
  private void countSpill(long bytes) {
    metrics.incMemoryBytesSpilled(bytes);
    metrics.incDiskBytesSpilled(bytes);
  }
}
