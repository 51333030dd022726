package io.cairn.spark.engine;

import io.cairn.error.CairnException;
import io.cairn.plan.Locality;
import io.cairn.plan.Workers;
import io.cairn.table.Job;
import java.io.File;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkEnv;
import org.apache.spark.SparkException;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.SparkSession;
import scala.Tuple2;
import scala.reflect.ClassTag$;

/** Runs each job as a task of the active session, near the files that it reads. */
public final class SparkWorkers implements Workers {
  private final SparkContext spark = SparkSession.active().sparkContext();

  @Override
  public int slots(double bytes) {
    return spark.defaultParallelism();
  }

  @Override
  @SuppressWarnings("unchecked") // A parcel holds what a job of that type returned.
  public <R extends Serializable> List<R> run(
      List<? extends Job<R>> jobs, org.apache.hadoop.fs.Path scratch, Configuration conf)
      throws IOException {
    if (jobs.isEmpty()) {
      return List.of();
    }
    Locality locality =
        new Locality(jobs.stream().flatMap(job -> job.splits().stream()).toList(), conf);
    JavaRDD<Parcel> tasks =
        spark
            .<Parcel>makeRDD(
                toScala(
                    jobs,
                    job ->
                        new Tuple2<>(
                            new Parcel(job),
                            toScala(locality.hostsOf(job.splits()), String::valueOf))),
                ClassTag$.MODULE$.apply(Parcel.class))
            .toJavaRDD();
    HadoopSettings settings = HadoopSettings.of(conf);
    return collect(tasks.map(job -> runHere(job.open(Job.class), settings))).stream()
        .map(result -> (R) result.open(Result.class).value())
        .toList();
  }

  /** Runs so many tasks, each with its number. */
  public List<Parcel> runEach(
      int count, org.apache.spark.api.java.function.Function<Integer, Parcel> task) {
    List<Integer> numbers = IntStream.range(0, count).boxed().toList();
    return collect(JavaSparkContext.fromSparkContext(spark).parallelize(numbers, count).map(task));
  }

  private static List<Parcel> collect(JavaRDD<Parcel> tasks) {
    try {
      return tasks.collect();
    } catch (Exception e) { // Scala does not declare its SparkException.
      if (e instanceof SparkException && e.getCause() instanceof CairnException known) {
        throw known;
      }
      throw e;
    }
  }

  private static Parcel runHere(Job<?> job, HadoopSettings settings) throws IOException {
    return new Parcel(new Result(job.run(new TaskAttempt(settings.toConfiguration()))));
  }

  private static <A, B> scala.collection.immutable.List<B> toScala(
      List<A> items, Function<A, B> convert) {
    return Seqs.of(items.stream().map(convert).toList());
  }

  /** One of the executor's local folders. */
  public static Path spillDirectory() {
    File[] disks = SparkEnv.get().blockManager().diskBlockManager().localDirs();
    return disks[TaskContext.getPartitionId() % disks.length].toPath();
  }

  /** A parcel is opened with the class loader of the type that is asked for. */
  private record Result(Serializable value) implements Serializable {}

  private record TaskAttempt(Configuration conf) implements Attempt {
    @Override
    public Path spillDirectory() {
      return SparkWorkers.spillDirectory();
    }

    @Override
    public long heapBytes() {
      Runtime runtime = Runtime.getRuntime();
      return runtime.maxMemory()
          / SparkEnv.get().conf().getInt("spark.executor.cores", runtime.availableProcessors());
    }

    @Override
    public void proceed() {
      TaskContext.get().killTaskIfInterrupted();
    }
  }
}
