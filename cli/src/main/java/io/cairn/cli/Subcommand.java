package io.cairn.cli;

import io.cairn.mr.HelpOption;
import io.cairn.mr.Progress;
import io.cairn.plan.Source;
import io.cairn.schema.Schema;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.concurrent.Callable;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

/** A command whose results go to standard output, and which fails by throwing. */
@Command(sortOptions = false, abbreviateSynopsis = true, footerHeading = "%nExamples:%n")
abstract class Subcommand implements Callable<Integer> {
  @ParentCommand Main cairn;
  @Spec CommandSpec command;

  @Mixin HelpOption help;

  abstract void run(Configuration conf, Writer out) throws IOException;

  /** The types to read a source by: a mapping's if one is given, and otherwise its own. */
  static @Nullable Schema schemaOf(Source source, @Nullable Schema mapping) {
    return mapping == null ? source.schema() : mapping;
  }

  /** For what is not a result. */
  PrintWriter err() {
    return command.commandLine().getErr();
  }

  /** Work that may take long. */
  interface Step<T> {
    T run(Progress progress) throws IOException;
  }

  /** Shows the progress of a step, and clears that away before its result is printed. */
  <T> T showing(String task, Step<T> step) throws IOException {
    try (Progress progress = new Progress(task, err())) {
      return step.run(progress);
    }
  }

  @Override
  public final Integer call() throws IOException {
    try {
      run(new Configuration(), cairn.results());
      cairn.results().flush();
    } catch (IOException | UncheckedIOException e) {
      if (!cairn.hasReaderLeft()) {
        throw e;
      }
    }
    return ExitCode.OK;
  }
}
