package io.cairn.spark.write;

import io.cairn.error.UsageException;
import io.cairn.spark.engine.Io;
import io.cairn.table.TableLog;
import io.cairn.table.TableVersion;
import java.util.Set;
import org.apache.spark.sql.connector.write.PhysicalWriteInfo;
import org.apache.spark.sql.connector.write.WriterCommitMessage;
import org.apache.spark.sql.connector.write.streaming.StreamingDataWriterFactory;
import org.apache.spark.sql.connector.write.streaming.StreamingWrite;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * A stream's sink. Each epoch is one commit that records its number, so an epoch that Spark repeats
 * after a failure is written once.
 */
public final class EpochWrite implements StreamingWrite {
  private final String stream;
  private final TableLog log;
  private final StructType rows;
  private final CairnWrite.Planner planner;
  private final boolean complete;
  private @Nullable WriteJob job;
  private long epoch;

  /**
   * @param stream the query's id, which its checkpoint keeps across restarts
   * @param complete whether each epoch replaces all rows
   */
  public EpochWrite(
      String stream, TableLog log, StructType rows, CairnWrite.Planner planner, boolean complete) {
    this.stream = stream;
    this.log = log;
    this.rows = rows;
    this.planner = planner;
    this.complete = complete;
  }

  @Override
  public StreamingDataWriterFactory createStreamingWriterFactory(PhysicalWriteInfo info) {
    return Io.call(
        () -> {
          WriteTarget target = planner.plan(complete);
          InputRows input = InputRows.of(rows, Set.of(), target);
          job = new WriteJob(target, input, commit -> commit.forEpoch(stream, epoch));
          return job.writers(info.numPartitions());
        });
  }

  @Override
  public boolean useCommitCoordinator() {
    return false;
  }

  @Override
  public void commit(long epoch, WriterCommitMessage[] messages) {
    WriteJob running = job;
    if (running == null) {
      throw new UsageException("a stream to Cairn needs micro-batches, not a continuous trigger");
    }
    this.epoch = epoch;
    TableVersion latest = Io.call(log::find).orElse(null);
    boolean changesNothing = !complete && WriteJob.areEmpty(messages);
    if (latest != null && (changesNothing || latest.hasEpoch(stream, epoch))) {
      running.close();
    } else {
      Io.run(() -> running.commit(messages));
    }
    job = null;
  }

  @Override
  public void abort(long epoch, WriterCommitMessage[] messages) {
    if (job != null) {
      job.close();
    }
  }
}
