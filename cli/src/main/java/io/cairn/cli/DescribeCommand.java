package io.cairn.cli;

import io.cairn.cli.describe.SourceReport;
import io.cairn.cli.print.Report;
import io.cairn.mr.SourceOptions;
import java.io.IOException;
import java.io.Writer;
import org.apache.hadoop.conf.Configuration;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "describe",
    description = {
      "Show a source's schema, families and regions.",
      "For one that has no schema, propose a mapping from a sample of its rows."
    },
    footer = {"  cairn describe /data/calls", "  cairn describe /hbase/.hbase-snapshot/orders"})
final class DescribeCommand extends Subcommand {
  @Mixin private SourceOptions source;

  @Override
  void run(Configuration conf, Writer out) throws IOException {
    new SourceReport(source.open(conf), conf, new Report(out)).print();
  }
}
