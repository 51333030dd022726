package io.cairn.it.workload;

import static org.apache.spark.sql.functions.col;

import io.cairn.cli.demo.CallRecords;
import java.io.File;
import java.util.Arrays;
import java.util.Iterator;
import java.util.stream.IntStream;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.HBaseConfiguration;
import org.apache.hadoop.hbase.KeyValue;
import org.apache.hadoop.hbase.io.ImmutableBytesWritable;
import org.apache.hadoop.hbase.mapreduce.HFileOutputFormat2;
import org.apache.hadoop.hbase.util.Bytes;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.hash.Murmur3_x86_32;
import scala.Tuple2;

/**
 * Sorts cells in Spark for {@link HFileOutputFormat2}, as binary rows in Spark SQL's shuffle, with
 * one task for each region and no sampling. The arguments are {@code RUNS OUT write PARQUET
 * SPLITS}.
 */
public final class SortedCellsSide {
  private static final byte[] FAMILY = Bytes.toBytes("d");

  /** They are in the order of their names already; the first is the key. */
  private static final byte[][] QUALIFIERS =
      Bytes.toByteArrays(CallRecords.COLUMNS.toArray(String[]::new));

  private static final int SPARKS_HASH_SEED = 42;

  private SortedCellsSide() {}

  public static void main(String[] arguments) throws Exception {
    Dataset<Row> input = Side.spark().read().parquet(arguments[3]);
    byte[][] splits = Bytes.toByteArrays(arguments[4].split(","));
    new Timing(1, Integer.parseInt(arguments[0]))
        .measure(
            "write",
            run -> {
              FileUtils.deleteDirectory(new File(arguments[1]));
              return () -> write(input, splits, arguments[1]);
            });
  }

  private static String write(Dataset<Row> input, byte[][] splits, String out) {
    Configuration conf = HBaseConfiguration.create();
    conf.set("hbase.mapreduce.hfileoutputformat.table.name", "calls");
    conf.set("hbase.mapreduce.hfileoutputformat.compression", "zstd");
    conf.set("hbase.mapreduce.hfileoutputformat.datablock.encoding", "FAST_DIFF");
    conf.set("hbase.hfileoutputformat.families.bloomtype", "calls;d=ROW");
    conf.setBoolean("hbase.bulkload.locality.sensitive.enabled", false);
    long now = System.currentTimeMillis();
    JavaRDD<InternalRow> cells = rowsOf(input).flatMap(call -> cellsOf(call, splits));
    StructType schema = StructType.fromDDL("region int, row binary, qualifier int, value binary");
    rowsOf(
            ((SparkSession) input.sparkSession())
                .internalCreateDataFrame(cells.rdd(), schema, false)
                .repartition(partitionsKeepingApart(splits.length + 1), col("region"))
                .drop("region")
                .sortWithinPartitions("row", "qualifier"))
        .mapToPair(
            cell -> {
              byte[] row = cell.getBinary(0);
              return new Tuple2<>(
                  new ImmutableBytesWritable(row),
                  new KeyValue(row, FAMILY, QUALIFIERS[cell.getInt(1)], now, cell.getBinary(2)));
            })
        .saveAsNewAPIHadoopFile(
            out, ImmutableBytesWritable.class, KeyValue.class, HFileOutputFormat2.class, conf);
    return "done";
  }

  private static JavaRDD<InternalRow> rowsOf(Dataset<Row> frame) {
    return frame.queryExecution().toRdd().toJavaRDD();
  }

  /** The fewest partitions among which Spark's hash gives each region its own. */
  private static int partitionsKeepingApart(int regions) {
    return IntStream.iterate(regions, count -> count + 1)
        .filter(
            count ->
                IntStream.range(0, regions)
                        .map(i -> Math.floorMod(Murmur3_x86_32.hashInt(i, SPARKS_HASH_SEED), count))
                        .distinct()
                        .count()
                    == regions)
        .findFirst()
        .orElseThrow();
  }

  private static Iterator<InternalRow> cellsOf(InternalRow call, byte[][] splits) {
    byte[] row = call.getUTF8String(0).getBytes();
    int region = Math.abs(Arrays.binarySearch(splits, row, Bytes.BYTES_COMPARATOR) + 1);
    byte[][] values = {
      call.getUTF8String(1).getBytes(),
      Bytes.toBytes(call.getInt(2)),
      Bytes.toBytes(call.getDouble(3)),
      call.getUTF8String(4).getBytes(),
      call.getUTF8String(5).getBytes(),
      Bytes.toBytes(call.getBoolean(6)),
      Bytes.toBytes(call.getInt(7)),
      Bytes.toBytes(call.getLong(8))
    };
    InternalRow[] cells = new InternalRow[values.length];
    Arrays.setAll(cells, i -> new GenericInternalRow(new Object[] {region, row, i + 1, values[i]}));
    return Arrays.asList(cells).iterator();
  }
}
