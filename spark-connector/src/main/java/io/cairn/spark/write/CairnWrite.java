package io.cairn.spark.write;

import static java.util.Objects.requireNonNull;

import io.cairn.cell.KeyRanges;
import io.cairn.plan.Source;
import io.cairn.spark.engine.Io;
import io.cairn.spark.engine.RunningPlan;
import io.cairn.spark.options.WriteOptions;
import io.cairn.table.Job;
import io.cairn.table.TableLog;
import java.io.IOException;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.hadoop.fs.FileSystem;
import org.apache.spark.sql.connector.write.DeltaBatchWrite;
import org.apache.spark.sql.connector.write.DeltaWrite;
import org.apache.spark.sql.connector.write.DeltaWriteBuilder;
import org.apache.spark.sql.connector.write.DeltaWriterFactory;
import org.apache.spark.sql.connector.write.PhysicalWriteInfo;
import org.apache.spark.sql.connector.write.SupportsTruncate;
import org.apache.spark.sql.connector.write.WriterCommitMessage;
import org.apache.spark.sql.connector.write.streaming.StreamingWrite;
import org.apache.spark.sql.internal.connector.SupportsStreamingUpdateAsAppend;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * Any write, as Spark sees it: rows to add, to replace all others with, or to change. It asks Spark
 * for no distribution and no order.
 */
public final class CairnWrite
    implements DeltaWriteBuilder, DeltaWrite, SupportsTruncate, SupportsStreamingUpdateAsAppend {

  public interface Planner {
    WriteTarget plan(boolean truncate) throws IOException;
  }

  private final StructType rows;
  private final Planner planner;
  private Supplier<PaddedColumns> padding = () -> PaddedColumns.NONE;
  private @Nullable Source table;
  private @Nullable TableLog log;
  private @Nullable Function<Boolean, StreamingWrite> streams;
  private boolean truncate;
  private @Nullable WriteTarget target;

  public CairnWrite(StructType rows, Planner planner) {
    this.rows = rows;
    this.planner = planner;
  }

  /** Keeps a table's values from the NULLs that the supplier tells of once the write is running. */
  public CairnWrite sparing(Source table, TableLog log, Supplier<PaddedColumns> padding) {
    this.table = table;
    this.log = log;
    this.padding = padding;
    return this;
  }

  /** The columns that the running write takes no value of. */
  Set<String> leftAlone() {
    return padding.get().names();
  }

  /** Also takes the epochs of the stream with this id, for as long as the table exists. */
  public CairnWrite orStream(String id, TableWrites writes, WriteOptions options) {
    Planner epochs =
        complete -> writes.write(writes.log().latest(), options, complete, KeyRanges.NONE);
    this.streams = complete -> new EpochWrite(id, writes.log(), rows, epochs, complete);
    return this;
  }

  @Override
  public CairnWrite truncate() {
    this.truncate = true;
    return this;
  }

  /** Spark calls this as it plans, so what is wrong fails before any row is read. */
  @Override
  public DeltaWrite build() {
    WriteTarget planned = Io.call(() -> planner.plan(truncate));
    InputRows.of(rows, Set.of(), planned);
    target = planned;
    return this;
  }

  /** As plans show it. */
  @Override
  public String toString() {
    return "Cairn(%s)".formatted(target == null ? rows.simpleString() : target.schema());
  }

  @Override
  public StreamingWrite toStreaming() {
    return requireNonNull(streams).apply(truncate);
  }

  @Override
  public DeltaBatchWrite toBatch() {
    if (table != null) {
      // Only now that the statement runs is it sure what it reads of the table.
      build();
    }
    boolean readsTable =
        table != null && !requireNonNull(target).safeguards().equals(Safeguards.NONE);
    return new Batch(readsTable ? Io.call(this::pinVersionRead) : () -> {});
  }

  /** Spark reads the table before it begins the write, and vacuum must know by then. */
  private Runnable pinVersionRead() throws IOException {
    Source read = requireNonNull(table);
    TableLog log = requireNonNull(this.log);
    log.requireWritable();
    FileSystem fs = log.fs();
    Job job = Job.in(log.layout(), requireNonNull(read.version()).number());
    job.begin(fs);
    // A write is not aborted if its query fails before the last stage.
    RunningPlan.atEnd(() -> job.end(fs));
    return () -> job.end(fs);
  }

  private final class Batch implements DeltaBatchWrite {
    private final Runnable unpin;
    private @Nullable WriteJob job;

    Batch(Runnable unpin) {
      this.unpin = unpin;
    }

    @Override
    public DeltaWriterFactory createBatchWriterFactory(PhysicalWriteInfo info) {
      PaddedColumns padded = padding.get();
      WriteTarget built = requireNonNull(target);
      WriteTarget planned = padded.variesByRow() ? built.keeping(requireNonNull(table)) : built;
      InputRows input = InputRows.of(rows, padded.names(), planned);
      WriteJob begun = Io.call(() -> new WriteJob(planned, input, UnaryOperator.identity()));
      job = begun;
      return Io.call(() -> begun.writers(info.numPartitions()));
    }

    /** Spark hands over one message for each partition, and a task publishes nothing by itself. */
    @Override
    public boolean useCommitCoordinator() {
      return false;
    }

    @Override
    public void commit(WriterCommitMessage[] messages) {
      Io.run(() -> requireNonNull(job).commit(messages));
      unpin.run();
    }

    @Override
    public void abort(WriterCommitMessage[] messages) {
      unpin.run();
      if (job != null) {
        job.close();
      }
    }
  }
}
