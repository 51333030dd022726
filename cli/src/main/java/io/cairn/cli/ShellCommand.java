package io.cairn.cli;

import io.cairn.cli.shell.Console;
import io.cairn.cli.shell.Session;
import io.cairn.cli.shell.syntax.Parser;
import io.cairn.cli.shell.syntax.Script;
import io.cairn.error.CairnException;
import io.cairn.warehouse.Warehouse;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "shell",
    description = {
      "Run HBase shell statements, typed or on standard input.",
      "A script stops at its first error, with exit status 1. Type help for the statements."
    },
    footer = {"  cairn shell /data", "  echo \"scan 'calls', LIMIT => 5\" | cairn shell /data"})
final class ShellCommand extends Subcommand {
  @Parameters(
      paramLabel = "WAREHOUSE",
      description = "The folder of the tables, as for Spark's catalog.")
  private String root;

  @Override
  void run(Configuration conf, Writer out) throws IOException {
    Warehouse warehouse = new Warehouse(root, conf);
    String version = command.root().version()[0];
    if (!Boolean.getBoolean("cairn.interactive")) {
      try (Session session = new Session(warehouse, version, out, err())) {
        runScript(session);
      }
      return;
    }
    try (Terminal terminal = TerminalBuilder.builder().system(true).dumb(true).build();
        Session session = new Session(warehouse, version, terminal.writer(), err())) {
      new Console(session, terminal, Path.of(System.getProperty("user.home"), ".cairn_history"))
          .run();
    }
  }

  /** A reader that leaves is a failure only if that keeps a later statement from running. */
  private void runScript(Session session) throws IOException {
    Script script = new Script(cairn.in());
    try {
      session.run(script);
    } catch (CairnException e) {
      if (!cairn.hasReaderLeft() || new Parser(script).next() != null) {
        throw e;
      }
    }
  }
}
