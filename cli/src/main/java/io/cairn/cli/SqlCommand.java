package io.cairn.cli;

import io.cairn.cli.print.RowFormat;
import io.cairn.cli.sql.LocalSpark;
import io.cairn.fs.TextFiles;
import io.cairn.mr.MappingOptions;
import java.io.IOException;
import java.io.Writer;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "sql",
    customSynopsis = "cairn sql [OPTIONS] SQL | --file FILE",
    description = {
      "Run Spark SQL on this machine's cores.",
      "cairn.`PATH` is a table, a snapshot or a folder of HFiles; parquet.`PATH` is Parquet."
    },
    footer = {
      "  cairn sql 'SELECT city, count(*) FROM cairn.`/data/calls` GROUP BY city'",
      "  cairn sql 'SELECT max(secs) FROM calls' --warehouse /data --format csv",
      "  cairn sql --file daily-merge.sql --warehouse /data"
    })
final class SqlCommand extends Subcommand {
  static final class Script {
    @Parameters(paramLabel = "SQL", description = "One statement, or several with ; between them.")
    private String text = "";

    @Option(
        names = {"-f", "--file"},
        paramLabel = "FILE",
        description = "Read the statements from a file.")
    private @Nullable String file;
  }

  @ArgGroup(multiplicity = "1")
  private Script script = new Script();

  @Option(
      names = "--warehouse",
      paramLabel = "PATH",
      description = "A folder of tables, which can then be named without their paths.")
  private @Nullable String warehouse;

  @Mixin private MappingOptions mapping;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "table (the default), csv or jsonl.")
  private RowFormat format = RowFormat.TABLE;

  @Override
  void run(Configuration conf, Writer out) throws IOException {
    String statements = script.file == null ? script.text : TextFiles.read(script.file, conf);
    Map<String, String> catalog = new HashMap<>();
    if (warehouse != null) {
      catalog.put("warehouse", warehouse);
    }
    String json = mapping.catalogJson(conf);
    if (json != null) {
      catalog.put("catalog", json);
    }
    String columns = mapping.mapping();
    if (columns != null) {
      catalog.put("mapping", columns);
    }
    try (LocalSpark spark = new LocalSpark(catalog)) {
      spark.run(statements, format, out, err());
    }
  }
}
