package io.cairn.it;

import static io.cairn.it.Outcome.cairn;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.summarizingLong;
import static org.apache.hadoop.hbase.util.Bytes.toBytes;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Delete;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.util.Bytes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** The examples that need HBase, under spark-submit. */
@ExtendWith(SharedHBase.class)
final class ExamplesIT {
  private static final byte[] FAMILY = toBytes("d");

  @TempDir Path scratch;

  @Test
  void totalsReachALiveTableByBulkLoad(MiniHBase hbase) throws Exception {
    Calls calls = Calls.write(scratch, 2000);
    Map<String, List<Long>> expected = new HashMap<>();
    calls.records().stream()
        .collect(groupingBy(call -> call[1], summarizingLong(call -> Long.parseLong(call[7]))))
        .forEach((callee, secs) -> expected.put(callee, List.of(secs.getCount(), secs.getSum())));
    String middle = expected.keySet().stream().sorted().toList().get(expected.size() / 2);
    TableName totals = hbase.create("totals", toBytes(middle));
    Path out = scratch.resolve("out");

    SparkJarIT.submitClass(
            scratch,
            "io.cairn.examples.TotalsToHBase",
            Project.file("examples/target/cairn-examples.jar"),
            List.of(
                calls.importInto(scratch.resolve("calls")), hbase.snapshot(totals, "totals"), out))
        .assertSuccess();
    HBaseFiles.loadWhole(hbase, totals, out);

    Map<String, List<Long>> served = new HashMap<>();
    try (Table client = hbase.table(totals);
        ResultScanner rows = client.getScanner(FAMILY)) {
      for (Result row : rows) {
        served.put(
            Bytes.toString(row.getRow()), List.of(number(row, "calls"), number(row, "secs")));
      }
    }
    assertThat(served).isEqualTo(expected);
  }

  private static long number(Result row, String column) {
    return Bytes.toLong(row.getValue(FAMILY, toBytes(column)));
  }

  /** The property names a Python environment that has PySpark. */
  @Test
  @EnabledIfSystemProperty(named = "pyspark", matches = ".+")
  void aSnapshotBecomesParquetInPySpark(MiniHBase hbase) throws Exception {
    TableName users = hbase.create("users", toBytes(2L));
    try (Table client = hbase.table(users)) {
      client.put(
          List.of(user(1, "Ada", "Oslo", 36), user(2, "Bo", "Rome", 41), user(3, "Cy", "Oslo", 7)));
      hbase.flush(users);
      client.put(user(-4, "Di", "Oslo", 58));
      client.delete(new Delete(toBytes(3L)));
    }
    Path out = scratch.resolve("parquet");
    Path environment = Path.of(System.getProperty("pyspark"));
    ProcessBuilder submit =
        new ProcessBuilder(
            environment.resolve("bin/spark-submit").toString(),
            "--master=local[2]",
            "--conf=spark.ui.enabled=false",
            "--jars=" + Project.file("spark-connector/target/cairn-spark.jar"),
            Project.file("examples/src/main/python/snapshot_to_parquet.py").toString(),
            hbase.snapshot(users, "users").toString(),
            out.toString());
    submit.environment().put("PATH", environment.resolve("bin") + ":" + System.getenv("PATH"));
    submit.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
    submit.environment().put("SPARK_LOCAL_HOSTNAME", "127.0.0.1");

    assertThat(Outcome.of(submit, scratch).lines()).contains("3 users written");

    Path oslo = scratch.resolve("oslo");
    cairn("import", out.resolve("city=Oslo"), oslo, "--key", "id").assertSuccess();
    assertThat(cairn("scan", oslo, "--format", "csv").lines())
        .containsExactly("id,name,age,city", "-4,Di,58,Oslo", "1,Ada,36,Oslo");
  }

  private static Put user(long id, String name, String city, int age) {
    return new Put(toBytes(id))
        .addColumn(FAMILY, toBytes("name"), toBytes(name))
        .addColumn(FAMILY, toBytes("city"), toBytes(city))
        .addColumn(FAMILY, toBytes("age"), toBytes(age));
  }
}
