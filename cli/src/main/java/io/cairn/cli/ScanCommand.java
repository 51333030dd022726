package io.cairn.cli;

import io.cairn.cell.KeyRange;
import io.cairn.cli.print.ScanPrinter;
import io.cairn.error.UsageException;
import io.cairn.mr.MappingOptions;
import io.cairn.mr.SourceOptions;
import io.cairn.plan.Source;
import io.cairn.schema.KeyText;
import io.cairn.schema.Schema;
import java.io.IOException;
import java.io.Writer;
import org.apache.hadoop.conf.Configuration;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "scan",
    description = {
      "Print rows in key order.",
      "A key K is text with \\xNN for a byte. Where the key is typed or composite, it may also be"
          + " the values of the first key columns, with commas between them."
    },
    footer = {
      "  cairn scan /data/calls --start 135 --stop 137 --limit 10",
      "  cairn scan /hbase/.hbase-snapshot/orders --all-versions --format cells"
    })
final class ScanCommand extends Subcommand {
  @Mixin private SourceOptions input;

  @Option(names = "--start", paramLabel = "K", description = "Begin at this key.")
  private String start = "";

  @Option(names = "--stop", paramLabel = "K", description = "End before this key.")
  private String stop = "";

  @Option(names = "--limit", paramLabel = "N", description = "Print at most N rows.")
  private long limit = Long.MAX_VALUE;

  @Mixin private MappingOptions mapping;
  @Mixin private PrintOptions output;

  @Override
  void run(Configuration conf, Writer out) throws IOException {
    if (limit < 0) {
      throw new UsageException("--limit cannot be negative");
    }
    Source source = input.open(conf);
    Schema schema = schemaOf(source, mapping.schema(conf));
    KeyRange keys = KeyText.range(schema, start, stop);
    ScanPrinter printer = output.printer(source, schema, keys, conf);
    if (limit == Long.MAX_VALUE) {
      printer.printAll(out);
    } else {
      printer.printFirst(limit, out);
    }
  }
}
