package io.cairn.it.app;

import java.util.StringJoiner;
import org.apache.spark.Partition;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * Prints, for some reads of a table, the hosts that Spark's scheduler prefers for each task; then
 * it copies the table, in another order, to a folder beside it. Its arguments: the table, which has
 * a mirror and the keys 0 to ROWS - 1, ROWS, and a size of splits.
 */
public final class HostsApp {
  private HostsApp() {}

  public static void main(String[] arguments) {
    SparkSession spark =
        SparkSession.builder().config("spark.sql.autoBroadcastJoinThreshold", -1).getOrCreate();
    long rows = Long.parseLong(arguments[1]);
    DataFrameReader reader = spark.read().format("cairn").option("splitSize", arguments[2]);
    Dataset<Row> files = reader.option("useMirror", "never").load(arguments[0]);
    print(files);
    print(files.where("k >= " + rows * 9 / 10));
    print(reader.option("useMirror", "always").load(arguments[0]));
    Dataset<Row> table =
        reader.option("useMirror", "never").option("join", "lookup").load(arguments[0]);
    print(spark.range(10).toDF("k").join(table, "k"));
    files.write().format("cairn").option("key", "v").save(arguments[0] + "-copy");
    spark.stop();
  }

  private static void print(Dataset<Row> query) {
    RDD<?> tasks = query.queryExecution().toRdd();
    StringJoiner line = new StringJoiner(" ");
    for (Partition task : tasks.partitions()) {
      line.add(tasks.context().getPreferredLocs(tasks, task.index()).mkString("+"));
    }
    System.out.println(line);
  }
}
