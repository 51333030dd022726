package io.cairn.it.manual;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.Locale;
import jdk.jshell.JShell;
import jdk.jshell.Snippet;
import jdk.jshell.SnippetEvent;
import jdk.jshell.SourceCodeAnalysis;

/** Runs one page's Java in this JVM. Later snippets see the variables of earlier ones. */
final class JavaSnippets implements AutoCloseable {
  private static final String GIVEN =
      """
      import java.time.*;
      import java.util.*;
      import java.util.stream.*;
      import io.cairn.*;
      import io.cairn.api.*;
      import io.cairn.cell.*;
      import io.cairn.store.*;
      import io.cairn.table.*;
      import io.cairn.api.Observer;
      var conf = new org.apache.hadoop.conf.Configuration();
      """;

  private final JShell shell = JShell.builder().executionEngine("local").build();

  JavaSnippets() {
    shell.addToClasspath(System.getProperty("java.class.path"));
    run(GIVEN).success("the imports");
  }

  Outcome run(String code) {
    PrintStream original = System.out;
    var output = new ByteArrayOutputStream();
    System.setOut(new PrintStream(output, true, UTF_8));
    try {
      for (String left = code; !left.isBlank(); ) {
        SourceCodeAnalysis.CompletionInfo next = shell.sourceCodeAnalysis().analyzeCompletion(left);
        if (next.completeness() == SourceCodeAnalysis.Completeness.EMPTY) {
          break;
        }
        String faults =
            next.source() == null
                ? "it is unfinished"
                : shell.eval(next.source()).stream().map(this::faultOf).collect(joining());
        if (!faults.isEmpty()) {
          return new Outcome(1, next.source() + "\n" + faults);
        }
        left = next.remaining();
      }
      return new Outcome(0, output.toString(UTF_8));
    } finally {
      System.setOut(original);
    }
  }

  private String faultOf(SnippetEvent event) {
    if (event.exception() != null) {
      return event.exception().toString();
    }
    return event.causeSnippet() != null || event.status() == Snippet.Status.VALID
        ? ""
        : event.status()
            + shell
                .diagnostics(event.snippet())
                .map(fault -> ": " + fault.getMessage(Locale.ROOT))
                .collect(joining());
  }

  @Override
  public void close() {
    shell.close();
  }
}
