package io.cairn.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.cairn.mr.Commands;
import io.cairn.mr.ExportCommand;
import io.cairn.mr.ImportCommand;
import io.cairn.mr.ImportTsvCommand;
import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** The {@code cairn} command. Results go to standard output, and all else to standard error. */
@Command(
    name = "cairn",
    description = "HBase's storage without the servers.",
    synopsisSubcommandLabel = "COMMAND",
    footer = "%nStart with 'cairn demo'. 'cairn COMMAND --help' explains a command.",
    versionProvider = Main.Version.class,
    mixinStandardHelpOptions = true)
public final class Main implements Callable<Integer> {
  /** In the order of the help. */
  public static final List<Class<?>> COMMANDS =
      List.of(
          DemoCommand.class,
          CreateCommand.class,
          ImportCommand.class,
          ImportTsvCommand.class,
          GetCommand.class,
          ScanCommand.class,
          SqlCommand.class,
          ShellCommand.class,
          ExportCommand.class,
          IndexCommand.class,
          MirrorCommand.class,
          ReplicateCommand.class,
          DescribeCommand.class,
          HistoryCommand.class,
          CompactCommand.class,
          SplitCommand.class,
          MergeCommand.class,
          VacuumCommand.class,
          TagCommand.class,
          RestoreCommand.class,
          VerifyCommand.class,
          HFileCommand.class,
          CompletionCommand.class,
          CommandLine.HelpCommand.class);

  private static final int BUFFER_SIZE = 1 << 16;

  private final InputStream in;
  private final ResultStream out;
  private final Writer text;
  private final Writer results;
  private final PrintWriter err;

  @Spec private CommandSpec command;

  Main(InputStream in, OutputStream out, OutputStream err, boolean toTerminal) {
    this.in = in;
    this.out = new ResultStream(out);
    this.text = new BufferedWriter(new OutputStreamWriter(this.out, UTF_8), BUFFER_SIZE);
    this.results = toTerminal ? new TerminalWriter(text) : text;
    this.err = new PrintWriter(err, true, UTF_8);
  }

  public static void main(String[] args) {
    // System.out would swallow the errors of a closed pipe or a full disk.
    OutputStream out = new FileOutputStream(FileDescriptor.out);
    System.exit(
        new Main(System.in, out, System.err, Boolean.getBoolean("cairn.terminal.results"))
            .execute(args));
  }

  /**
   * Runs one command, writing UTF-8 to the streams and leaving them open.
   *
   * @return 0 when done, 1 on failure, 2 on wrong usage
   */
  public static int run(String[] args, OutputStream out, OutputStream err) {
    return run(args, System.in, out, err);
  }

  /** The same with an input, from which {@code shell} reads its script. */
  public static int run(String[] args, InputStream in, OutputStream out, OutputStream err) {
    return new Main(in, out, err, false).execute(args);
  }

  InputStream in() {
    return in;
  }

  int execute(String... args) {
    CommandLine line = new CommandLine(this);
    commandsFor(args).forEach(line::addSubcommand);
    return Commands.execute(Commands.configure(line, new PrintWriter(text), err), args);
  }

  /** Reading the options of all commands would take a fifth of the time of a short one. */
  private static List<Class<?>> commandsFor(String[] args) {
    for (Class<?> type : COMMANDS) {
      boolean showsOthers =
          type == CompletionCommand.class || type == CommandLine.HelpCommand.class;
      if (args.length > 0
          && !showsOthers
          && type.getAnnotation(Command.class).name().equals(args[0])) {
        return List.of(type);
      }
    }
    return COMMANDS;
  }

  Writer results() {
    return results;
  }

  /** Whether nothing reads the results any more. */
  boolean hasReaderLeft() {
    return out.hasReaderLeft();
  }

  @Override
  public Integer call() {
    command.commandLine().usage(err);
    return ExitCode.USAGE;
  }

  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"cairn " + Main.class.getPackage().getImplementationVersion()};
    }
  }
}
