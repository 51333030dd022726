package io.cairn.it.workload;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.apache.commons.io.FileUtils;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * One way to read {@code calls}, and the timing that is common to both. The arguments of a side's
 * main class begin {@code RUNS OUT WORKLOADS}, where the last is a comma-separated list of queries
 * and {@code export}.
 */
abstract class Side {
  static final String PARQUET_CODEC = "zstd";
  static final int WARM_UP_RUNS = 3;

  /** The rows, with at least these columns. */
  abstract Dataset<Row> read(List<String> columns) throws IOException;

  /** Writes all rows as Parquet into a folder that does not exist. */
  abstract void export(Path out) throws IOException;

  /** Starts Spark on first use, so that a side that exports without it is not charged for it. */
  static SparkSession spark() {
    return SparkSession.builder()
        .master("local[*]")
        .config("spark.driver.host", "127.0.0.1")
        .config("spark.ui.enabled", false)
        .config("spark.log.level", "WARN")
        .getOrCreate();
  }

  final void measure(String[] arguments) throws Exception {
    int runs = Integer.parseInt(arguments[0]);
    File out = new File(arguments[1]);
    for (String workload : arguments[2].split(",")) {
      Callable<String> work = work(workload, out.toPath());
      (workload.equals("fingerprint") ? Timing.ONCE : new Timing(WARM_UP_RUNS, runs))
          .measure(
              workload,
              run -> {
                FileUtils.deleteDirectory(out);
                return work;
              });
    }
  }

  private Callable<String> work(String workload, Path out) {
    if (workload.equals("export")) {
      return () -> {
        export(out);
        return "done";
      };
    }
    Query query = Query.valueOf(workload.toUpperCase(Locale.ROOT));
    return () -> query.answer(read(query.columns()));
  }
}
