package io.cairn.it.yarn;

import java.time.Duration;
import org.apache.hadoop.mapreduce.v2.api.records.TaskAttemptId;
import org.apache.hadoop.mapreduce.v2.api.records.TaskId;
import org.apache.hadoop.mapreduce.v2.api.records.TaskType;
import org.apache.hadoop.mapreduce.v2.app.speculate.LegacyTaskRuntimeEstimator;

/** Tells speculation that the second reduce task, and no other, deserves a duplicate attempt. */
public final class ImpatientEstimator extends LegacyTaskRuntimeEstimator {
  @Override
  public long thresholdRuntime(TaskId task) {
    return task.getTaskType() == TaskType.REDUCE && task.getId() == 1 ? 0 : Long.MAX_VALUE;
  }

  @Override
  public long estimatedRuntime(TaskAttemptId attempt) {
    return Duration.ofHours(1).toMillis();
  }

  @Override
  public long estimatedNewAttemptRuntime(TaskId task) {
    return 0;
  }
}
