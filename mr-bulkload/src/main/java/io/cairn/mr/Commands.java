package io.cairn.mr;

import io.cairn.error.Failures;
import io.cairn.error.Names;
import io.cairn.error.UsageException;
import java.io.PrintWriter;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.IHelpSectionRenderer;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.UsageMessageSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** How all commands read their arguments and end: 0 when done, 1 on failure, 2 on wrong usage. */
public final class Commands {
  private static final int HELP_WIDTH = 100;

  private Commands() {}

  /** Call it after adding the subcommands, which take over these settings. */
  public static CommandLine configure(CommandLine line, PrintWriter out, PrintWriter err) {
    Map<String, IHelpSectionRenderer> sections = new HashMap<>(line.getHelpSectionMap());
    sections.remove(UsageMessageSpec.SECTION_KEY_OPTION_LIST_HEADING);
    sections.put(UsageMessageSpec.SECTION_KEY_OPTION_LIST, OptionSections::render);
    return line.setOut(out)
        .setHelpSectionMap(sections)
        .setUsageHelpWidth(HELP_WIDTH)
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

  /** Whether a flag belongs to one of a command's mixins, which go by the names of their fields. */
  static boolean isFlagOf(CommandSpec command, String flag, String... mixins) {
    return Stream.of(mixins)
        .map(command.mixins()::get)
        .anyMatch(mixin -> mixin.findOption(flag) != null);
  }

  private static int wrongUsage(ParameterException failure) {
    CommandLine command = failure.getCommandLine();
    PrintWriter err = command.getErr();
    err.println("cairn: " + Names.printable(String.valueOf(explain(failure))));
    err.println("See '" + command.getCommandSpec().qualifiedName() + " --help'.");
    return ExitCode.USAGE;
  }

  private static @Nullable String explain(ParameterException failure) {
    if (failure.getCause() instanceof UsageException cause) {
      return cause.getMessage();
    }
    if (!(failure instanceof UnmatchedArgumentException stray) || stray.getUnmatched().isEmpty()) {
      return String.valueOf(failure.getMessage()).replaceFirst("^Error: ", "");
    }
    CommandSpec command = failure.getCommandLine().getCommandSpec();
    String word = stray.getUnmatched().get(0);
    if (stray.isUnknownOption()) {
      return Names.unknown("flag", word.split("=", 2)[0], command.optionsMap().keySet())
          .getMessage();
    }
    return command.subcommands().isEmpty()
        ? Names.quote(word) + " is one argument too many; put a value with spaces in quotes"
        : Names.unknown("command", word, command.subcommands().keySet()).getMessage();
  }

  private static int failed(Throwable failure, PrintWriter err) {
    err.println("cairn: " + Names.printableLines(Failures.describe(failure)));
    return failure instanceof UsageException ? ExitCode.USAGE : ExitCode.SOFTWARE;
  }
}
