package io.cairn.spark;

import io.cairn.cell.ByteString;
import io.cairn.cell.ByteView;
import io.cairn.cell.SplitPoints;
import io.cairn.plan.Locality;
import io.cairn.plan.ScanPlan;
import io.cairn.plan.ScanSplit;
import io.cairn.spark.LookupTask.Load;
import io.cairn.write.RowSorter;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeoutException;
import java.util.stream.LongStream;
import org.apache.hadoop.conf.Configuration;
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

  private static final int BINS_FOR_CORE = 4;
  private static final long SMALLEST_BIN = 1 << 20;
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
    Configuration conf = request.table().conf();
    int cores = probe.context().defaultParallelism();
    ScanPlan table = request.plan();
    long binBytes = Math.max(SMALLEST_BIN, table.bytes() / ((long) BINS_FOR_CORE * cores));
    List<ScanSplit> splits = table.splitsOfSize(conf, request.splitBytes().orElse(binBytes));
    SplitPoints bins = bins(splits, 2 * BINS_FOR_CORE * cores);
    ShuffleDependency<?, ?, ?> shuffle = shuffle(probe, bins, work);

    long[] shuffled = run(shuffle);
    double rowsInByte =
        Math.max(1.0, (double) work.metrics().probeRows.value())
            / Math.max(1, LongStream.of(shuffled).sum());
    List<List<ScanSplit>> stored = new ArrayList<>();
    bins.ranges().forEach(bin -> stored.add(new ArrayList<>()));
    for (ScanSplit split : splits) {
      int bin = bins.indexOf(start(split).view());
      if (shuffled[bin] > 0) {
        stored.get(bin).add(split);
      }
    }
    List<Load> loads = new ArrayList<>();
    for (int bin = 0; bin < stored.size(); bin++) {
      long bytes = stored.get(bin).stream().mapToLong(ScanSplit::bytes).sum();
      loads.add(new Load((double) shuffled[bin] * rowsInByte, bytes));
    }
    List<LookupTask> tasks =
        LookupTask.plan(loads, bins, table.whole(), maps, !work.numbersRows(), cores);
    Locality files = new Locality(stored.stream().flatMap(List::stream).toList(), conf);
    return new LookupRdd(shuffle, tasks.stream().map(it -> it.near(files, stored)).toList(), work);
  }

  /** The bytes in each bin. A failure is thrown as any job's is. */
  private static long[] run(ShuffleDependency<?, ?, ?> shuffle) throws IOException {
    FutureAction<MapOutputStatistics> stage = shuffle.rdd().context().submitMapStage(shuffle);
    try {
      Await.ready(stage, Duration.Inf());
    } catch (InterruptedException | TimeoutException e) {
      stage.cancel();
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("the lookup join was interrupted");
    }
    return stage.value().get().get().bytesByPartitionId();
  }

  private static SplitPoints bins(List<ScanSplit> splits, int most) {
    long count = Math.min(most, splits.size());
    return SplitPoints.of(
        LongStream.range(1, count)
            .mapToObj(bin -> start(splits.get((int) (bin * splits.size() / count))))
            .toList());
  }

  private static ByteString start(ScanSplit split) {
    return split.keys().span().start();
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
                task.firstMap(),
                task.endMap(),
                task.firstBin(),
                task.endBin(),
                context,
                context.taskMetrics().createTempShuffleReadMetrics())
            .read();
    while (chunks.hasNext()) {
      Io.run(() -> sorter.add(ByteView.of(chunks.next()._2())));
    }
    LookupRows rows = new LookupRows(Io.call(sorter::sorted), task.split(), work);
    closeAtEnd(context, rows);
    return rows;
  }

  private static void closeAtEnd(TaskContext task, Closeable resource) {
    task.addTaskCompletionListener((TaskCompletionListener) ended -> Io.run(resource::close));
  }
}
