package io.cairn.it.workload;

import io.cairn.cli.demo.CallRecords;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.HBaseConfiguration;
import org.apache.hadoop.hbase.client.ClientSideRegionScanner;
import org.apache.hadoop.hbase.client.RegionInfo;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.client.TableDescriptor;
import org.apache.hadoop.hbase.snapshot.RestoreSnapshotHelper;
import org.apache.hadoop.hbase.util.CommonFSUtils;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * HBase's snapshot scanner with one Spark task for each region. Its own arguments are {@code
 * SNAPSHOT RESTORE_DIR [DDL]}, where the columns are those of {@code calls} unless given. The
 * snapshot is restored once, before anything is timed.
 */
public final class HBaseSide extends Side {
  /** Tasks run in this JVM, so they find the snapshot here and pay nothing to be sent it. */
  private static @Nullable HBaseSide instance;

  private final Configuration conf = HBaseConfiguration.create();
  private final org.apache.hadoop.fs.Path restored;
  private final StructType columns;
  private final TableDescriptor table;
  private final List<RegionInfo> regions;

  private HBaseSide(Path snapshot, Path restoreDir, String ddl) throws IOException {
    columns = StructType.fromDDL(ddl);
    var root = new org.apache.hadoop.fs.Path(snapshot.resolve("../..").normalize().toUri());
    CommonFSUtils.setRootDir(conf, root);
    restored = new org.apache.hadoop.fs.Path(restoreDir.toUri());
    var changes =
        RestoreSnapshotHelper.copySnapshotForScanner(
            conf, root.getFileSystem(conf), root, restored, snapshot.getFileName().toString());
    table = changes.getTableDescriptor();
    regions = changes.getRegionsToAdd();
  }

  public static void main(String[] arguments) throws Exception {
    String ddl = arguments.length > 5 ? arguments[5] : CallRecords.DDL;
    instance = new HBaseSide(Path.of(arguments[3]), Path.of(arguments[4]), ddl);
    instance.measure(arguments);
  }

  @Override
  Dataset<Row> read(List<String> names) {
    StructType schema =
        new StructType(names.stream().map(columns::apply).toArray(StructField[]::new));
    SparkSession spark = (SparkSession) spark();
    JavaRDD<InternalRow> rows =
        JavaSparkContext.fromSparkContext(spark.sparkContext())
            .parallelize(IntStream.range(0, regions.size()).boxed().toList(), regions.size())
            .flatMap(region -> Objects.requireNonNull(instance).scan(region, schema));
    return spark.internalCreateDataFrame(rows.rdd(), schema, false);
  }

  private ResultRows scan(int region, StructType schema) throws IOException {
    // Naming the columns makes HBase seek from one to the next, which is slower than reading all.
    Scan scan = new Scan().setCacheBlocks(false).setReadType(Scan.ReadType.STREAM);
    return new ResultRows(
        new ClientSideRegionScanner(
            conf, restored.getFileSystem(conf), restored, table, regions.get(region), scan, null),
        schema);
  }

  @Override
  void export(Path out) {
    read(List.of(columns.fieldNames()))
        .write()
        .option("compression", PARQUET_CODEC)
        .parquet(out.toString());
  }
}
