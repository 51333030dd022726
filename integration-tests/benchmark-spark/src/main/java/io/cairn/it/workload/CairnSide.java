package io.cairn.it.workload;

import io.cairn.cli.Main;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** Cairn as users call it. Its own arguments are {@code SOURCE [MAPPING]}. */
public final class CairnSide extends Side {
  private static final String MAPPING = "hbase.columns.mapping";

  private final String source;
  private final Map<String, String> options;

  private CairnSide(String source, Map<String, String> options) {
    this.source = source;
    this.options = options;
  }

  public static void main(String[] arguments) throws Exception {
    Map<String, String> options = arguments.length > 4 ? Map.of(MAPPING, arguments[4]) : Map.of();
    new CairnSide(arguments[3], options).measure(arguments);
  }

  @Override
  Dataset<Row> read(List<String> columns) {
    return spark().read().format("cairn").options(options).load(source);
  }

  @Override
  void export(Path out) throws IOException {
    String mapping = options.get(MAPPING);
    export(source, out, mapping == null ? List.of() : List.of("--mapping", mapping));
  }

  static void export(String source, Path out, List<String> flags) throws IOException {
    List<String> command = new ArrayList<>(List.of("export", source, out.toString()));
    command.addAll(List.of("--compression", PARQUET_CODEC));
    command.addAll(flags);
    if (Main.run(command.toArray(String[]::new), System.err, System.err) != 0) {
      throw new IOException("the export failed");
    }
  }
}
