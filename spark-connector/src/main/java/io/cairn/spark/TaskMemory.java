package io.cairn.spark;

import org.apache.spark.TaskContext;
import org.apache.spark.memory.MemoryConsumer;
import org.apache.spark.memory.MemoryMode;
import org.apache.spark.util.TaskCompletionListener;

/** Heap that the running task has from Spark's execution memory, until the task ends. */
final class TaskMemory extends MemoryConsumer {
  /** No task gets by with less, whatever Spark can spare. */
  private static final int LEAST_BYTES = 1 << 20;

  private TaskMemory(TaskContext task) {
    super(task.taskMemoryManager(), MemoryMode.ON_HEAP);
  }

  /** Returns how much of the wanted memory the task may use. */
  static int reserve(int wanted) {
    TaskContext task = TaskContext.get();
    TaskMemory memory = new TaskMemory(task);
    long granted = memory.acquireMemory(wanted);
    task.addTaskCompletionListener((TaskCompletionListener) ended -> memory.freeMemory(granted));
    task.taskMetrics().incPeakExecutionMemory(granted);
    return (int) Math.max(LEAST_BYTES, granted);
  }

  /** Buffers are sized once, for what was granted. */
  @Override
  public long spill(long size, MemoryConsumer trigger) {
    return 0;
  }
}
