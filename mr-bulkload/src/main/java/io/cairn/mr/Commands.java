package io.cairn.mr;

import io.cairn.error.Failures;
import io.cairn.error.Names;
import io.cairn.error.UsageException;
import java.io.PrintWriter;
import picocli.CommandLine;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** How all commands read their arguments and end: 0 when done, 1 on failure, 2 on wrong usage. */
public final class Commands {
  private Commands() {}

  /** Call it after adding the subcommands, which take over these settings. */
  public static CommandLine configure(CommandLine line, PrintWriter out, PrintWriter err) {
    return line.setOut(out)
        .setErr(err)
        .setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setPosixClusteredShortOptionsAllowed(true)
        .setParameterExceptionHandler((failure, args) -> wrongUsage(failure))
        .setExecutionExceptionHandler((failure, command, parsed) -> failed(failure, err));
  }

  /** Runs a configured command line, and returns the exit status. */
  public static int execute(CommandLine line, String... args) {
    try {
      return line.execute(args);
    } catch (OutOfMemoryError e) {
      return failed(e, line.getErr());
    } finally {
      line.getOut().flush();
      line.getErr().flush();
    }
  }

  private static int wrongUsage(ParameterException failure) {
    CommandLine command = failure.getCommandLine();
    PrintWriter err = command.getErr();
    String message =
        failure.getCause() instanceof UsageException cause
            ? cause.getMessage()
            : failure.getMessage();
    err.println("cairn: " + Names.printable(String.valueOf(message)));
    UnmatchedArgumentException.printSuggestions(failure, err);
    err.println("See '" + command.getCommandSpec().qualifiedName() + " --help'.");
    return ExitCode.USAGE;
  }

  private static int failed(Throwable failure, PrintWriter err) {
    err.println("cairn: " + Names.printableLines(Failures.describe(failure)));
    return failure instanceof UsageException ? ExitCode.USAGE : ExitCode.SOFTWARE;
  }
}
