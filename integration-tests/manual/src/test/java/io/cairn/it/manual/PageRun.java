package io.cairn.it.manual;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.it.Project;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Runs the blocks of one page in order. */
final class PageRun implements Closeable {
  private static final Pattern PROGRAM = Pattern.compile("(?s)public class (\\w+).*void main\\(");

  private final Sandbox sandbox;
  private final Programs programs;
  private final Bash bash;
  private @Nullable JavaSnippets java;
  private String printed = "";

  PageRun(Sandbox sandbox, Programs programs) throws IOException {
    this.sandbox = sandbox;
    this.programs = programs;
    this.bash = new Bash(programs, sandbox.home());
  }

  void run(Block block) throws IOException {
    Optional<String> file = block.attribute("file");
    Optional<String> source = block.attribute("from");
    if (file.isPresent()) {
      Files.writeString(Path.of(sandbox.moveIn(file.get())), sandbox.moveIn(block.code()));
    } else if (source.isPresent()) {
      Shown.assertExcerpt(
          block.place(), block.code(), Files.readString(Project.file(source.get())));
    } else if (block.is("output")) {
      Shown.assertOutput(block.place(), sandbox.moveIn(block.code()), printed);
    } else if (block.is("console")) {
      for (Block.Exchange exchange : block.transcript()) {
        replay(block.place(), exchange);
      }
    } else if (!block.is("picture") && !block.is("grammar")) {
      printed = execute(block, sandbox.moveIn(block.code())).success(block.place());
    }
  }

  private void replay(String place, Block.Exchange shown) throws IOException {
    Outcome outcome = bash.run(sandbox.moveIn(shown.command()), sandbox.moveIn(shown.input()));
    Shown.assertOutput(place, sandbox.moveIn(shown.output()), outcome.output());
    boolean showsAnError = shown.output().lines().anyMatch(line -> line.startsWith("cairn: "));
    assertThat(outcome.status() != 0)
        .as("%s fails, after%n%s", place, outcome.output())
        .isEqualTo(showsAnError);
  }

  private Outcome execute(Block block, String code) throws IOException {
    return switch (block.language()) {
      case "sh" -> bash.run(code, "");
      case "sql" -> withoutConfirmations(programs.sql(code));
      case "python" -> programs.python(code);
      case "java" -> java(code);
      default ->
          throw new AssertionError(block.place() + " is of no kind that docs/testing.md lists");
    };
  }

  /** Only {@code cairn sql} prints those, and a page's SQL is for any Spark. */
  private static Outcome withoutConfirmations(Outcome sql) {
    return new Outcome(sql.status(), sql.output().replaceAll("(?m)^[A-Z]+ done in .*\n", ""));
  }

  private Outcome java(String code) throws IOException {
    Matcher program = PROGRAM.matcher(code);
    if (program.find()) {
      Path source = Files.writeString(sandbox.root().resolve(program.group(1) + ".java"), code);
      return bash.run(
          "(cd '%s' && java -cp \"$(cat '%s')\" '%s')"
              .formatted(sandbox.root(), Project.file("cli/target/classpath.txt"), source),
          "");
    }
    if (java == null) {
      java = new JavaSnippets();
    }
    return java.run(code);
  }

  @Override
  public void close() {
    bash.close();
    if (java != null) {
      java.close();
    }
  }
}
