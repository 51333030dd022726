package io.cairn.spark;

import io.cairn.cell.ByteView;
import io.cairn.cell.SplitPoints;
import io.cairn.spark.SortTask.Written;
import io.cairn.write.Binning;
import io.cairn.write.KeySample;
import io.cairn.write.RowSink;
import io.cairn.write.RowSorter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.Partition;
import org.apache.spark.Partitioner;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.rdd.PartitionCoalescer;
import org.apache.spark.rdd.PartitionGroup;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.SparkSession;
import scala.Option;
import scala.Tuple2;
import scala.reflect.ClassTag$;

/**
 * Turns spooled rows into HFiles, as the loader does: rows are binned by key range, shuffled in
 * chunks, and sorted a bin at a time. Spark's own range shuffle would compute the input twice, move
 * rows one by one, and know nothing of regions or of how a key is encoded.
 */
final class SortJob {
  /** The driver sorts this much sooner than a job would start. */
  static final int SMALL_BYTES = 12 << 20;

  private static final int SORT_BYTES = 32 << 20;
  private static final long LARGEST_SHARE = 256 << 20;

  /** A sorter's buffer takes this many times its size while it grows. */
  private static final int SORTER_GROWTH = 3;

  private SortJob() {}

  static List<Written> run(
      List<SpoolFile> spool, KeySample sample, SortTask task, Configuration conf)
      throws IOException {
    long bytes = spool.stream().mapToLong(SpoolFile::length).sum();
    if (bytes <= SMALL_BYTES) {
      return List.of(
          task.run((sorter, sink) -> sortAll(spool, sorter, sink, conf), SMALL_BYTES, conf));
    }

    JavaSparkContext spark =
        JavaSparkContext.fromSparkContext(SparkSession.active().sparkContext());
    int slots = spark.defaultParallelism();
    Binning binning = Binning.plan(task.regions(), sample, slots);
    SplitPoints bins = binning.bins();
    Bins partitions = new Bins(binning);
    HadoopSettings settings = HadoopSettings.of(conf);
    List<List<SpoolFile>> shares = share(spool, bytes, slots);

    RDD<Tuple2<Integer, byte[]>> chunks =
        spark
            .parallelize(IntStream.range(0, shares.size()).boxed().toList(), shares.size())
            .flatMapToPair(
                share -> new BinnedChunks(shares.get(share), bins, settings.toConfiguration()))
            .rdd();
    // Told of these types, Spark shuffles the chunks as bytes, without keeping them as objects.
    RDD<Tuple2<Integer, byte[]>> binned =
        JavaPairRDD.fromRDD(
                chunks,
                ClassTag$.MODULE$.<Integer>apply(int.class),
                ClassTag$.MODULE$.<byte[]>apply(byte[].class))
            .partitionBy(partitions)
            .rdd();
    return binned
        .coalesce(binning.taskCount(), false, Option.apply(partitions), null)
        .toJavaRDD()
        .mapPartitions(received -> List.of(new Parcel(write(received, task, settings))).iterator())
        .collect()
        .stream()
        .map(parcel -> parcel.open(Written.class))
        .toList();
  }

  private static void sortAll(
      List<SpoolFile> spool, RowSorter sorter, RowSink sink, Configuration conf)
      throws IOException {
    for (SpoolFile file : spool) {
      try (SpoolFile.Reader reader = file.open(conf)) {
        for (ByteView rows = reader.next(); rows != null; rows = reader.next()) {
          sorter.add(rows);
        }
      }
    }
    sorter.drain(sink);
  }

  /** Shares of about one size, as many for each slot. */
  private static List<List<SpoolFile>> share(List<SpoolFile> spool, long bytes, int slots) {
    long count = slots * (bytes / LARGEST_SHARE / slots + 1);
    SortedMap<Long, List<SpoolFile>> shares = new TreeMap<>();
    double before = 0;
    for (SpoolFile file : spool) {
      long share = (long) ((before + file.length() / 2.0) / bytes * count);
      shares.computeIfAbsent(share, unused -> new ArrayList<>()).add(file);
      before += file.length();
    }
    return List.copyOf(shares.values());
  }

  private static Written write(
      Iterator<Tuple2<Integer, byte[]>> chunks, SortTask task, HadoopSettings settings)
      throws IOException {
    return task.run(
        (sorter, sink) -> {
          int bin = -1;
          while (chunks.hasNext()) {
            Tuple2<Integer, byte[]> chunk = chunks.next();
            if (chunk._1() != bin) {
              sorter.drain(sink);
              bin = chunk._1();
            }
            sorter.add(ByteView.of(chunk._2()));
          }
          sorter.drain(sink);
        },
        TaskMemory.reserve(SORTER_GROWTH * SORT_BYTES) / SORTER_GROWTH,
        settings.toConfiguration());
  }

  /** Each bin is a partition, and a task reads its bins in turn, so the shuffle sorts nothing. */
  private static final class Bins extends Partitioner implements PartitionCoalescer {
    private static final long serialVersionUID = 1L;

    private final int[] tasksOfBins;

    Bins(Binning binning) {
      this.tasksOfBins = binning.tasksOfBins();
    }

    @Override
    public int numPartitions() {
      return tasksOfBins.length;
    }

    @Override
    public int getPartition(Object bin) {
      return (Integer) bin;
    }

    @Override
    public PartitionGroup[] coalesce(int tasks, RDD<?> bins) {
      PartitionGroup[] groups = new PartitionGroup[tasks];
      Arrays.setAll(groups, task -> new PartitionGroup(Option.empty()));
      for (Partition bin : bins.partitions()) {
        groups[tasksOfBins[bin.index()]].partitions().$plus$eq(bin);
      }
      return groups;
    }
  }
}
