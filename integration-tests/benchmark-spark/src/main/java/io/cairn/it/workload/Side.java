package io.cairn.it.workload;

import static java.util.stream.Collectors.joining;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import java.util.zip.CheckedOutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/**
 * One way to read a source, and the timing that is common to both. A side's main class takes {@code
 * RUNS OUT WORKLOADS}, the last with commas, and then {@code NAME SOURCE MAPPING KEYS WARM_UPS} for
 * each source. It reports each workload as {@code NAME WORKLOAD}.
 */
abstract class Side {
  static final String PARQUET_CODEC = "zstd";
  static final int WARM_UP_RUNS = 3;

  /** The block cache of both sides, as large as Cairn's by default. */
  static final long CACHE_BYTES = Runtime.getRuntime().maxMemory() / 4;

  interface Opener {
    Side open(String source, String mapping) throws IOException;
  }

  /** Work on a table whose opening and closing are not timed. */
  record Opened(Callable<Long> work, Closeable table) {}

  /** The key first, and the others in HBase's order. Each is named as its qualifier. */
  final StructType columns;

  private Closeable lastOpened = () -> {};

  Side(String mapping) {
    columns = StructType.fromDDL(mapping.replaceAll(" \\w*:\\w+", ""));
  }

  /** The rows, with at least these columns. */
  abstract Dataset<Row> read(List<String> names) throws IOException;

  /** Every version of every cell, with at least row, qualifier, timestamp and value. */
  abstract Dataset<Row> cells() throws IOException;

  /** Writes all rows as Parquet into a folder that does not exist. */
  abstract void export(String out) throws IOException;

  /** Prints what {@code cairn scan} does in the format {@code csv} or {@code cells}. */
  abstract void print(String format, OutputStream out) throws IOException;

  /** A mapper for each split of an input format. It adds up the hash codes of all Java values. */
  abstract List<Callable<Long>> mappers() throws IOException;

  /** The same sum over a scan of all rows in Java, on one thread. */
  abstract Opened scan() throws IOException;

  /** The same sum over gets of these rows, from one thread, with a cache that starts empty. */
  abstract Opened gets(List<String> keys) throws IOException;

  /** Starts Spark on first use, so that a side that exports without it is not charged for it. */
  static SparkSession spark() {
    return SparkSession.builder()
        .master("local[*]")
        .config("spark.driver.host", "127.0.0.1")
        .config("spark.ui.enabled", false)
        .config("spark.log.level", "WARN")
        .getOrCreate();
  }

  static void measure(String[] arguments, Opener opener) throws Exception {
    int runs = Integer.parseInt(arguments[0]);
    String out = arguments[1];
    for (int at = 3; at < arguments.length; at += 5) {
      Path keys = Path.of(arguments[at + 3]);
      int warmUps = Integer.parseInt(arguments[at + 4]);
      Side side = opener.open(arguments[at + 1], arguments[at + 2]);
      for (String workload : arguments[2].split(",")) {
        boolean checks = workload.equals("fingerprint") || workload.equals("exported");
        (checks ? Timing.ONCE : new Timing(warmUps, runs))
            .measure(arguments[at] + " " + workload, run -> side.prepare(workload, keys, out));
      }
      side.lastOpened.close();
    }
  }

  private Callable<String> prepare(String workload, Path keys, String out) throws IOException {
    return switch (workload) {
      case "export" -> {
        var folder = new org.apache.hadoop.fs.Path(out);
        folder.getFileSystem(new Configuration()).delete(folder, true);
        yield () -> {
          export(out);
          return "done";
        };
      }
      case "exported" ->
          () ->
              Query.FINGERPRINT.answer(
                  spark().read().parquet(out).selectExpr(columns.fieldNames()));
      case "query" -> () -> aggregate(read(List.of(columns.fieldNames())), "count(*)", columns);
      // One aggregate that Spark cannot push down has it compute them all.
      case "row_query" ->
          () -> aggregate(read(List.of(columns.fieldNames())), "sum(octet_length(id))", columns);
      case "cell_query" -> () -> aggregate(cells(), "count(*)", ResultCells.COLUMNS);
      case "csv", "cells" -> () -> checksumOfPrint(workload);
      case "mappers" -> this::runMappers;
      case "java_scan" -> keep(scan());
      case "java_gets" -> keep(gets(Files.readAllLines(keys)));
      default -> {
        Query query = Query.valueOf(workload.toUpperCase(Locale.ROOT));
        yield () -> query.answer(read(query.columns()));
      }
    };
  }

  private Callable<String> keep(Opened opened) throws IOException {
    lastOpened.close();
    lastOpened = opened.table();
    return () -> opened.work().call().toString();
  }

  /** The wide query for any columns. */
  private static String aggregate(Dataset<Row> rows, String first, StructType columns) {
    return Query.answer(
        rows,
        Stream.of(columns.fields())
            .map(Side::aggregate)
            .collect(joining(", ", "SELECT " + first + ", ", " FROM calls")));
  }

  private static String aggregate(StructField column) {
    String function =
        switch (column.dataType().typeName()) {
          case "string", "binary" -> "sum(length(`%s`))";
          case "boolean" -> "count_if(`%s`)";
          case "double" -> "round(sum(`%s`), 2)";
          case "long" -> "max(`%s`)";
          default -> "sum(`%s`)";
        };
    return function.formatted(column.name());
  }

  private String checksumOfPrint(String format) throws IOException {
    CheckedOutputStream out =
        new CheckedOutputStream(OutputStream.nullOutputStream(), new CRC32C());
    print(format, out);
    return Long.toHexString(out.getChecksum().getValue());
  }

  private String runMappers() throws Exception {
    ExecutorService slots =
        Executors.newFixedThreadPool(Runtime.getRuntime().availableProcessors());
    try {
      long sum = 0;
      for (Future<Long> mapper : slots.invokeAll(mappers())) {
        sum += mapper.get();
      }
      return Long.toString(sum);
    } finally {
      slots.shutdown();
    }
  }
}
