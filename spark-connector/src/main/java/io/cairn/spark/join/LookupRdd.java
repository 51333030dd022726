package io.cairn.spark.join;

import io.cairn.cell.ByteView;
import io.cairn.cell.SplitPoints;
import io.cairn.error.Failures;
import io.cairn.spark.engine.Io;
import io.cairn.spark.engine.Seqs;
import io.cairn.spark.engine.SparkWorkers;
import io.cairn.spark.engine.TaskMemory;
import io.cairn.spark.read.ScanRequest;
import io.cairn.write.RowSorter;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.TimeoutException;
import java.util.stream.LongStream;
import org.apache.spark.Dependency;
import org.apache.spark.FutureAction;
import org.apache.spark.HashPartitioner;
import org.apache.spark.MapOutputStatistics;
import org.apache.spark.Partition;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.util.TaskCompletionListener;
import scala.Product2;
import scala.Tuple2;
import scala.collection.Iterator;
import scala.concurrent.Await;
import scala.concurrent.duration.Duration;
import scala.reflect.ClassTag$;

/**
 * The tasks of a lookup join. The probe is shuffled into bins, which are ranges of the table's
 * keys, so it is neither sampled nor computed twice. Tasks are planned once the bins' sizes are
 * known. Spark's own exchange would size them by the probe alone, though most work is the table's.
 */
final class LookupRdd extends RDD<InternalRow> {
  private static final long serialVersionUID = 1L;

  private static final int SORT_BYTES = 32 << 20;

  /** A sorter's buffer takes this many times its size while it grows. */
  private static final int SORTER_GROWTH = 3;

  private final ShuffleDependency<?, ?, ?> shuffle;
  private final transient List<LookupTask> tasks;
  private final LookupWork work;

  private LookupRdd(ShuffleDependency<?, ?, ?> shuffle, List<LookupTask> tasks, LookupWork work) {
    super(
        shuffle.rdd().context(),
        Seqs.<Dependency<?>>of(List.of(shuffle)),
        ClassTag$.MODULE$.apply(InternalRow.class));
    this.shuffle = shuffle;
    this.tasks = tasks;
    this.work = work;
  }

  /** Runs the probe, and plans the rest. */
  static RDD<InternalRow> of(RDD<InternalRow> probe, ScanRequest request, LookupWork work)
      throws IOException {
    int maps = probe.getNumPartitions();
    if (maps == 0) {
      return probe;
    }
    LookupBins bins = new LookupBins(request, probe.context().defaultParallelism());
    ShuffleDependency<?, ?, ?> shuffle = shuffle(probe, bins.starts(), work);
    long[] shuffled = run(shuffle);
    double rowsInByte =
        Math.max(1.0, (double) work.metrics().probeRows.value())
            / Math.max(1, LongStream.of(shuffled).sum());
    double[] rows = LongStream.of(shuffled).asDoubleStream().map(it -> it * rowsInByte).toArray();
    return new LookupRdd(shuffle, bins.tasks(rows, maps, !work.numbersRows()), work);
  }

  /** The bytes in each bin. A failure is thrown as any job's is. */
  private static long[] run(ShuffleDependency<?, ?, ?> shuffle) throws IOException {
    FutureAction<MapOutputStatistics> stage = shuffle.rdd().context().submitMapStage(shuffle);
    try {
      Await.ready(stage, Duration.Inf());
    } catch (InterruptedException | TimeoutException e) {
      stage.cancel();
      throw Failures.interrupted();
    }
    return stage.value().get().get().bytesByPartitionId();
  }

  private static ShuffleDependency<?, ?, ?> shuffle(
      RDD<InternalRow> probe, SplitPoints bins, LookupWork work) {
    RDD<Tuple2<Integer, byte[]>> chunks =
        probe.toJavaRDD().mapPartitionsToPair(rows -> new ProbeChunks(rows, bins, work)).rdd();
    // Told of these types, Spark shuffles the chunks as bytes. A bin's number is its own hash.
    RDD<?> binned =
        JavaPairRDD.fromRDD(
                chunks,
                ClassTag$.MODULE$.<Integer>apply(int.class),
                ClassTag$.MODULE$.<byte[]>apply(byte[].class))
            .partitionBy(new HashPartitioner(bins.rangeCount()))
            .rdd();
    return (ShuffleDependency<?, ?, ?>) binned.dependencies().head();
  }

  @Override
  public Partition[] getPartitions() {
    return tasks.toArray(Partition[]::new);
  }

  @Override
  public scala.collection.immutable.List<String> getPreferredLocations(Partition task) {
    return Seqs.of(((LookupTask) task).hosts());
  }

  @Override
  public Iterator<InternalRow> compute(Partition partition, TaskContext context) {
    LookupTask task = (LookupTask) partition;
    int sortBytes = TaskMemory.reserve(SORTER_GROWTH * SORT_BYTES) / SORTER_GROWTH;
    RowSorter sorter = new RowSorter(sortBytes, SparkWorkers.spillDirectory());
    closeAtEnd(context, sorter);
    Iterator<Product2<Integer, byte[]>> chunks =
        SparkEnv.get()
            .shuffleManager()
            .<Integer, byte[]>getReader(
                shuffle.shuffleHandle(),
                task.share().firstMap(),
                task.share().endMap(),
                task.share().firstBin(),
                task.share().endBin(),
                context,
                context.taskMetrics().createTempShuffleReadMetrics())
            .read();
    while (chunks.hasNext()) {
      Io.run(() -> sorter.add(ByteView.of(chunks.next()._2())));
    }
    LookupRows rows = new LookupRows(Io.call(sorter::sorted), task.open(work), work);
    closeAtEnd(context, rows);
    return rows;
  }

  private static void closeAtEnd(TaskContext task, Closeable resource) {
    task.addTaskCompletionListener((TaskCompletionListener) ended -> Io.run(resource::close));
  }
}
