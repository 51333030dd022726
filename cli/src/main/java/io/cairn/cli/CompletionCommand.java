package io.cairn.cli;

import java.io.IOException;
import java.io.Writer;
import org.apache.hadoop.conf.Configuration;
import picocli.AutoComplete;
import picocli.CommandLine.Command;

@Command(
    name = "completion",
    description = "Print the script that completes commands and flags in bash and zsh.",
    footer = "  source <(cairn completion)")
final class CompletionCommand extends Subcommand {
  @Override
  void run(Configuration conf, Writer out) throws IOException {
    out.write(AutoComplete.bash("cairn", command.root().commandLine()));
  }
}
