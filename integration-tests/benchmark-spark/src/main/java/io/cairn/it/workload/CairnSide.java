package io.cairn.it.workload;

import io.cairn.Cairn;
import io.cairn.Table;
import io.cairn.TypedTable;
import io.cairn.api.Rows;
import io.cairn.api.TypedRow;
import io.cairn.api.TypedScan;
import io.cairn.cli.Main;
import io.cairn.mapreduce.CairnInputFormat;
import io.cairn.store.StoreMemory;
import io.cairn.store.StoreOptions;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;

/** Cairn as users call it. A snapshot is read through its mapping, and a table needs none. */
public final class CairnSide extends Side {
  /** It reads its files once, as that of HBase's side does. */
  private final Configuration conf = new JobConf();

  private final String source;
  private final String mapping;
  private final boolean isSnapshot;

  private CairnSide(String source, String mapping) {
    super(mapping);
    conf.size();
    this.source = source;
    this.mapping = mapping;
    this.isSnapshot = source.contains("/.hbase-snapshot/");
  }

  public static void main(String[] arguments) throws Exception {
    measure(arguments, CairnSide::new);
  }

  @Override
  Dataset<Row> read(List<String> names) {
    DataFrameReader reader = spark().read().format("cairn");
    return (isSnapshot ? reader.option("hbase.columns.mapping", mapping) : reader).load(source);
  }

  @Override
  Dataset<Row> cells() {
    return spark().read().format("cairn").option("versions", Integer.MAX_VALUE).load(source);
  }

  @Override
  void export(String out) throws IOException {
    export(source, out, mappingFlags());
  }

  static void export(String source, String out, List<String> flags) throws IOException {
    run(System.err, flags, "export", source, out, "--compression", PARQUET_CODEC);
  }

  @Override
  void print(String format, OutputStream out) throws IOException {
    List<String> typed =
        isSnapshot ? mappingFlags() : List.of("--columns", String.join(",", columns.fieldNames()));
    run(out, format.equals("csv") ? typed : List.of(), "scan", source, "--format", format);
  }

  private List<String> mappingFlags() {
    return isSnapshot ? List.of("--mapping", mapping) : List.of();
  }

  private static void run(OutputStream out, List<String> flags, String... words)
      throws IOException {
    List<String> command = new ArrayList<>(List.of(words));
    command.addAll(flags);
    if (Main.run(command.toArray(String[]::new), out, System.err) != 0) {
      throw new IOException("cairn " + words[0] + " failed");
    }
  }

  @Override
  List<Callable<Long>> mappers() throws IOException {
    Job job = Job.getInstance(conf);
    CairnInputFormat.setSource(job, source);
    if (isSnapshot) {
      CairnInputFormat.setMapping(job, mapping);
    }
    return new CairnInputFormat()
        .getSplits(job).stream().<Callable<Long>>map(split -> () -> map(split, job)).toList();
  }

  @Override
  Opened scan() throws IOException {
    Table table = openUncached();
    return new Opened(
        () -> {
          long sum = 0;
          try (Rows<TypedRow> rows = table.typed().scan(TypedScan.ALL)) {
            for (TypedRow row; (row = rows.next()) != null; ) {
              sum += sum(row);
            }
          }
          return sum;
        },
        table);
  }

  @Override
  Opened gets(List<String> keys) throws IOException {
    Table table = openUncached();
    TypedTable typed = table.typed();
    return new Opened(
        () -> {
          long sum = 0;
          for (String key : keys) {
            Optional<TypedRow> row = typed.get(key);
            sum += row.isPresent() ? sum(row.get()) : 0;
          }
          return sum;
        },
        table);
  }

  private Table openUncached() throws IOException {
    StoreMemory memory = new StoreMemory(CACHE_BYTES, CACHE_BYTES);
    return Cairn.openReadOnly(source, conf, StoreOptions.DEFAULT.withMemory(memory));
  }

  private static long sum(TypedRow row) {
    long sum = 0;
    List<@Nullable Object> values = row.values();
    for (int column = 0; column < values.size(); column++) {
      sum += Objects.hashCode(values.get(column));
    }
    return sum;
  }

  private long map(InputSplit split, Job job) throws IOException, InterruptedException {
    int width = columns.size();
    var task = new TaskAttemptContextImpl(job.getConfiguration(), new TaskAttemptID());
    long sum = 0;
    try (var rows = new CairnInputFormat().createRecordReader(split, task)) {
      rows.initialize(split, task);
      while (rows.nextKeyValue()) {
        var row = rows.getCurrentValue();
        for (int column = 0; column < width; column++) {
          sum += Objects.hashCode(row.get(column));
        }
      }
    }
    return sum;
  }
}
