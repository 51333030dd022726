package io.cairn.cli.shell;

import io.cairn.cli.shell.syntax.Script;
import io.cairn.error.Failures;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Locale;
import org.jline.reader.Candidate;
import org.jline.reader.Completer;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.UserInterruptException;
import org.jline.terminal.Terminal;

/** A session at a terminal, with history and completion. A failure ends only its statement. */
public final class Console {
  private final Session session;
  private final Terminal terminal;
  private final LineReader reader;

  public Console(Session session, Terminal terminal, Path history) {
    this.session = session;
    this.terminal = terminal;
    Completer completer =
        (unused, line, found) -> {
          for (String text : ((LineSyntax.Line) line).completion().candidates(session)) {
            found.add(new Candidate(text, text.strip(), null, null, null, null, false));
          }
        };
    this.reader =
        LineReaderBuilder.builder()
            .terminal(terminal)
            .parser(new LineSyntax())
            .completer(completer)
            .variable(LineReader.HISTORY_FILE, history)
            .variable(LineReader.SECONDARY_PROMPT_PATTERN, "%P * ")
            .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
            .option(LineReader.Option.CASE_INSENSITIVE, true)
            .option(LineReader.Option.INSERT_TAB, false)
            .build();
  }

  /** Returns after {@code exit} or Ctrl-D. Ctrl-C drops the line, or stops the statement. */
  public void run() {
    Thread worker = Thread.currentThread();
    terminal.handle(Terminal.Signal.INT, signal -> worker.interrupt());
    terminal.writer().println("Cairn's shell takes HBase shell statements. Type help, or exit.");
    for (int number = 1; !session.hasEnded(); ) {
      try {
        String text = reader.readLine(String.format(Locale.ROOT, "cairn:%03d> ", number));
        if (!text.isBlank()) {
          number++;
          execute(text);
        }
      } catch (UserInterruptException e) {
        // The line is dropped.
      } catch (EndOfFileException e) {
        return;
      }
    }
  }

  private void execute(String text) {
    PrintWriter out = terminal.writer();
    long start = System.nanoTime();
    try {
      session.run(new Script(text));
    } catch (IOException | RuntimeException e) {
      out.println("ERROR: " + Failures.describe(e));
    }
    // A Ctrl-C that came too late must not hit the next statement.
    Thread.interrupted();
    if (!session.hasEnded()) {
      out.printf(Locale.ROOT, "Took %.4f seconds%n", (System.nanoTime() - start) / 1e9);
    }
    out.flush();
  }
}
