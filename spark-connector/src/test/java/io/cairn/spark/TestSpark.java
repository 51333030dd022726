package io.cairn.spark;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** The one local Spark that all tests share. */
public final class TestSpark {
  public static final SparkSession SPARK =
      SparkSession.builder()
          // A task that fails is tried once more.
          .master("local[2,2]")
          .config("spark.driver.host", "127.0.0.1")
          .config("spark.driver.bindAddress", "127.0.0.1")
          .config("spark.ui.enabled", false)
          // It can send less than the default can.
          .config("spark.serializer", "org.apache.spark.serializer.KryoSerializer")
          .config("spark.log.level", "OFF")
          .config("spark.unsafe.exceptionOnMemoryLeak", true)
          .config("spark.hadoopRDD.ignoreEmptySplits", true)
          .config(
              "spark.sql.warehouse.dir", Path.of("target/warehouse").toAbsolutePath().toString())
          .config("spark.sql.session.timeZone", "UTC")
          .config("spark.sql.datetime.java8API.enabled", true)
          .config("spark.sql.shuffle.partitions", 2)
          .config("spark.sql.catalog.cairn", CairnCatalog.class.getName())
          .getOrCreate();

  static final boolean IS_SPARK_4 = !SPARK.version().startsWith("3.");

  private TestSpark() {}

  /** A session with its own settings and catalogs. */
  public static SparkSession sessionWith(Map<String, String> settings) {
    SparkSession session = SPARK.newSession();
    settings.forEach(session.conf()::set);
    return session;
  }

  static DataFrameReader reader() {
    return SPARK.read().format("cairn");
  }

  /** Rows in the order in which they come, each as its values with spaces between them. */
  public static List<String> rows(Dataset<Row> frame) {
    return frame.collectAsList().stream().map(row -> row.mkString(" ")).toList();
  }

  static String plan(Dataset<Row> frame) {
    return frame.queryExecution().executedPlan().toString();
  }

  static int tasks(Dataset<Row> frame) {
    return frame.javaRDD().getNumPartitions();
  }
}
