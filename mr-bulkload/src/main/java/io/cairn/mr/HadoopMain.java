package io.cairn.mr;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** What {@code hadoop jar} runs. */
@Command(
    name = "cairn",
    customSynopsis = "hadoop jar cairn-hadoop.jar COMMAND [-D KEY=VALUE] [-conf FILE] ...",
    subcommands = {ImportCommand.class, ImportTsvCommand.class, ExportCommand.class})
public final class HadoopMain {
  @Mixin HelpOption help;

  public static void main(String[] args) {
    System.exit(
        run(
            new PrintWriter(System.out, true, UTF_8),
            new PrintWriter(System.err, true, UTF_8),
            args));
  }

  /** Runs a command, and returns its exit status. */
  public static int run(PrintWriter out, PrintWriter err, String... args) {
    CommandLine line = Commands.configure(new CommandLine(new HadoopMain()), out, err);
    // Hadoop's tools take -D and -conf before the command too.
    List<String> words = new ArrayList<>(List.of(args));
    int command = 0;
    while (command < args.length && args[command].matches("-D.*|-conf")) {
      command += args[command].matches("-D|-conf") ? 2 : 1;
    }
    if (command < args.length) {
      words.add(0, words.remove(command));
    }
    return Commands.execute(line, words.toArray(String[]::new));
  }
}
