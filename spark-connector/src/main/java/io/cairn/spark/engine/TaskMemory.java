package io.cairn.spark.engine;

import java.io.IOException;
import org.apache.spark.TaskContext;
import org.apache.spark.executor.TaskMetrics;
import org.apache.spark.memory.MemoryConsumer;
import org.apache.spark.memory.MemoryMode;
import org.apache.spark.util.TaskCompletionListener;

/** Heap that the running task has from Spark's execution memory, at most until the task ends. */
public class TaskMemory extends MemoryConsumer {
  /** No task gets by with less, whatever Spark can spare. */
  private static final int LEAST_BYTES = 1 << 20;

  protected final TaskMetrics metrics;
  private long peak;

  protected TaskMemory(TaskContext task) {
    super(task.taskMemoryManager(), MemoryMode.ON_HEAP);
    this.metrics = task.taskMetrics();
    task.addTaskCompletionListener((TaskCompletionListener) ended -> freeMemory(getUsed()));
  }

  /** Returns how much of the wanted memory the task may use, for buffers that are sized once. */
  public static int reserve(int wanted) {
    long granted = wanted == 0 ? 0 : new TaskMemory(TaskContext.get()).acquireMemory(wanted);
    return (int) Math.max(LEAST_BYTES, granted);
  }

  @Override
  public final long acquireMemory(long wanted) {
    long granted = super.acquireMemory(wanted);
    if (getUsed() > peak) {
      metrics.incPeakExecutionMemory(getUsed() - peak);
      peak = getUsed();
    }
    return granted;
  }

  @Override
  public long spill(long size, MemoryConsumer trigger) throws IOException {
    return 0;
  }
}
