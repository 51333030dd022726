package io.cairn.cli;

import io.cairn.cell.BinaryText;
import io.cairn.cell.ByteString;
import io.cairn.cell.KeyRange;
import io.cairn.error.UsageException;
import io.cairn.mr.MappingOptions;
import io.cairn.plan.Source;
import io.cairn.schema.KeyText;
import io.cairn.schema.Schema;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;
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
    KeyRange keys = new KeyRange(bound(start, schema), bound(stop, schema));
    if (keys.isEmpty() && !keys.start().equals(keys.stop())) {
      throw new UsageException("--start comes after --stop in the order of the keys");
    }
    output.print(source, schema, keys, limit, conf, out);
  }

  private static ByteString bound(String text, @Nullable Schema schema) {
    if (text.isEmpty() || schema == null || KeyText.spellsBytes(schema, text)) {
      return BinaryText.parse(text);
    }
    int keyColumns = schema.key().columns().size();
    return schema.key().parse(schema.columns(), List.of(text.split(",", keyColumns)));
  }
}
