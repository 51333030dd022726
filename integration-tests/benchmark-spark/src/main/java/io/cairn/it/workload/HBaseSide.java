package io.cairn.it.workload;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Serializable;
import java.io.Writer;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.HBaseConfiguration;
import org.apache.hadoop.hbase.client.ClientSideRegionScanner;
import org.apache.hadoop.hbase.client.RegionInfo;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.client.TableDescriptor;
import org.apache.hadoop.hbase.snapshot.RestoreSnapshotHelper;
import org.apache.hadoop.hbase.util.Bytes;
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
 * HBase's snapshot scanner, with one task for each region. The snapshot is restored once, beside
 * its root folder, before anything is timed.
 */
public final class HBaseSide extends Side {
  private static final int BUFFER_SIZE = 1 << 16;

  /** Tasks run in this JVM, so they find the snapshot here and pay nothing to be sent it. */
  private static @Nullable HBaseSide current;

  private interface Conversion
      extends Function<ResultScanner, Iterator<InternalRow>>, Serializable {}

  private final Configuration conf = HBaseConfiguration.create();
  private final Path restored;
  private final TableDescriptor table;
  private final List<RegionInfo> regions;

  private HBaseSide(String source, String mapping) throws IOException {
    super(mapping);
    Path snapshot = new Path(source);
    var fs = snapshot.getFileSystem(conf);
    Path root = fs.makeQualified(snapshot).getParent().getParent();
    CommonFSUtils.setRootDir(conf, root);
    restored = new Path(root.getParent(), "restored-" + UUID.randomUUID());
    var changes =
        RestoreSnapshotHelper.copySnapshotForScanner(conf, fs, root, restored, snapshot.getName());
    fs.deleteOnExit(restored);
    table = changes.getTableDescriptor();
    regions = changes.getRegionsToAdd().stream().sorted().toList();
  }

  public static void main(String[] arguments) throws Exception {
    measure(arguments, (source, mapping) -> current = new HBaseSide(source, mapping));
  }

  @Override
  Dataset<Row> read(List<String> names) {
    StructType schema =
        new StructType(names.stream().map(columns::apply).toArray(StructField[]::new));
    return frame(schema, 1, scanner -> new ResultRows(scanner, schema));
  }

  @Override
  Dataset<Row> cells() {
    return frame(ResultCells.COLUMNS, Integer.MAX_VALUE, ResultCells::new);
  }

  private Dataset<Row> frame(StructType schema, int versions, Conversion conversion) {
    SparkSession spark = (SparkSession) spark();
    JavaRDD<InternalRow> rows =
        JavaSparkContext.fromSparkContext(spark.sparkContext())
            .parallelize(IntStream.range(0, regions.size()).boxed().toList(), regions.size())
            .flatMap(
                region ->
                    conversion.apply(Objects.requireNonNull(current).scanner(region, versions)));
    return spark.internalCreateDataFrame(rows.rdd(), schema, false);
  }

  private ResultScanner scanner(int region, int versions) throws IOException {
    // Naming the columns makes HBase seek from one to the next, which is slower than reading all.
    Scan scan =
        new Scan().setCacheBlocks(false).setReadType(Scan.ReadType.STREAM).readVersions(versions);
    return new ClientSideRegionScanner(
        conf, restored.getFileSystem(conf), restored, table, regions.get(region), scan, null);
  }

  @Override
  void export(String out) {
    read(List.of(columns.fieldNames())).write().option("compression", PARQUET_CODEC).parquet(out);
  }

  /** Region after region, as {@code TableSnapshotScanner} goes. */
  @Override
  void print(String format, OutputStream out) throws IOException {
    Writer text = new BufferedWriter(new OutputStreamWriter(out, UTF_8), BUFFER_SIZE);
    if (format.equals("csv")) {
      text.write(String.join(",", columns.fieldNames()) + "\n");
    }
    for (int region = 0; region < regions.size(); region++) {
      if (format.equals("csv")) {
        printRows(new ResultRows(scanner(region, 1), columns), text);
      } else {
        printCells(scanner(region, 1), text);
      }
    }
    text.flush();
  }

  /** No value of the benchmark needs quotes. */
  private void printRows(ResultRows rows, Writer text) throws IOException {
    StringBuilder line = new StringBuilder();
    for (int width = columns.size(); rows.hasNext(); line.setLength(0)) {
      rows.next();
      for (int column = 0; column < width; column++) {
        line.append(Objects.toString(rows.value(column), ""));
        line.append(column + 1 < width ? ',' : '\n');
      }
      text.append(line);
    }
  }

  private static void printCells(ResultScanner scanner, Writer text) throws IOException {
    StringBuilder lines = new StringBuilder();
    try (scanner) {
      for (Result result; (result = scanner.next()) != null; lines.setLength(0)) {
        String row = Bytes.toStringBinary(result.getRow());
        for (Cell c : result.rawCells()) {
          lines.append(row).append('\t');
          lines.append(
              Bytes.toStringBinary(c.getFamilyArray(), c.getFamilyOffset(), c.getFamilyLength()));
          lines.append(':');
          lines.append(
              Bytes.toStringBinary(
                  c.getQualifierArray(), c.getQualifierOffset(), c.getQualifierLength()));
          lines.append('\t').append(c.getTimestamp()).append("\tPut\t");
          lines.append(
              Bytes.toStringBinary(c.getValueArray(), c.getValueOffset(), c.getValueLength()));
          lines.append('\n');
        }
        text.append(lines);
      }
    }
  }

  /** {@code TableSnapshotInputFormat} hands the same scanner's results to its mappers. */
  @Override
  List<Callable<Long>> mappers() {
    return IntStream.range(0, regions.size())
        .<Callable<Long>>mapToObj(region -> () -> sum(scanner(region, 1)))
        .toList();
  }

  @Override
  Opened scan() {
    return new Opened(
        () -> {
          long sum = 0;
          for (Callable<Long> region : mappers()) {
            sum += region.call();
          }
          return sum;
        },
        () -> {});
  }

  @Override
  Opened gets(List<String> keys) throws IOException {
    RegionGets gets = new RegionGets(conf, restored, table, regions, keys);
    return new Opened(() -> sum(gets), gets::release);
  }

  private long sum(ResultScanner results) {
    ResultRows rows = new ResultRows(results, columns);
    long sum = 0;
    for (int width = columns.size(); rows.hasNext(); ) {
      rows.next();
      for (int column = 0; column < width; column++) {
        sum += Objects.hashCode(rows.value(column));
      }
    }
    return sum;
  }
}
