package io.cairn.cli.shell;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairn.Cairn;
import io.cairn.cli.shell.syntax.Script;
import io.cairn.error.IoAction;
import io.cairn.schema.Schema;
import io.cairn.table.TableDescriptor;
import io.cairn.warehouse.Warehouse;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.SequenceInputStream;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** When statements see the changes before them, and when others see theirs. */
class SessionTest {
  private final StringWriter out = new StringWriter();

  @TempDir Path folder;

  @BeforeEach
  void makeTable() throws IOException {
    runElsewhere("create 't', 'f'");
  }

  private void run(Script script, Writer output) throws IOException {
    Warehouse warehouse = new Warehouse(folder.toString(), new Configuration());
    try (Session session = new Session(warehouse, "test", output, new PrintWriter(output))) {
      session.run(script);
    }
  }

  private void runElsewhere(String statements) throws IOException {
    run(new Script(statements), new StringWriter());
  }

  /** Two lines through a pipe, whose writer does something between them. */
  private void pipe(String first, IoAction between, String second) throws IOException {
    InputStream pause =
        new InputStream() {
          @Override
          public int read() throws IOException {
            between.run();
            return -1;
          }

          @Override
          public int read(byte[] bytes, int offset, int length) throws IOException {
            return read();
          }
        };
    InputStream rest = new SequenceInputStream(pause, line(second));
    run(new Script(new SequenceInputStream(line(first), rest)), out);
  }

  private static InputStream line(String text) {
    return new ByteArrayInputStream((text + "\n").getBytes(UTF_8));
  }

  @Test
  void aReadSeesWhatWasWrittenBeforeItArrived() throws IOException {
    pipe("count 't'", () -> runElsewhere("put 't', 'a', 'f:q', 1"), "count 't'");

    assertThat(out).hasToString("0 row(s)\n1 row(s)\n");
  }

  @Test
  void aReadIsRefusedIfTheTableWasDisabledBeforeItArrived() {
    assertThatThrownBy(() -> pipe("count 't'", () -> runElsewhere("disable 't'"), "count 't'"))
        .hasMessage("line 2: table 't' is disabled");
  }

  @Test
  void aScriptSeesItsOwnWritesUnderAnotherName() throws IOException {
    Files.createSymbolicLink(folder.resolve("same"), folder.resolve("t"));
    String step = "put 't', '%s', 'f:q', 1; count 'same'\n";

    run(new Script("count 'same'\n" + step.formatted("a") + step.formatted("b")), out);

    assertThat(out).hasToString("0 row(s)\n1 row(s)\n2 row(s)\n");
  }

  @Test
  void putsAreOnDiskBeforeTheShellWaitsForInput() throws IOException {
    StringWriter seen = new StringWriter();

    pipe(
        "put 't', 'a', 'f:q', 1\nput 't', 'b', 'f:q', 1\n# a comment\nput 't',",
        () -> run(new Script("count 't'"), seen),
        "'c', 'f:q', 1; count 't'");

    assertThat(seen).hasToString("2 row(s)\n");
    assertThat(out).hasToString("3 row(s)\n");
  }

  @Test
  void waitingPutsToOneColumnEachMakeAVersion() throws IOException {
    String puts = "put 'v', 'a', 'f:q', 'x'\n".repeat(3);

    run(
        new Script(
            "create 'v', {NAME => 'f', VERSIONS => 5}\n" + puts + "get 'v', 'a', {VERSIONS => 5}"),
        out);

    assertThat(out.toString().lines().filter(line -> line.endsWith("value=x"))).hasSize(3);
  }

  @Test
  void aRefusedPutNamesItsLineAndEndsTheScriptAfterThoseBeforeIt() throws IOException {
    Path typed = folder.resolve("typed");
    Cairn.create(typed.toString(), TableDescriptor.of(Schema.parse("id string, n int", "id")));
    String script =
        """
        put 'typed', 'a', 'd:n', '1'
        put 'typed', 'b', 'd:n', "\\x01"
        put 'typed', 'c', 'd:n', '3'
        nonsense
        """;

    assertThatThrownBy(() -> run(new Script(script), out)).hasMessageStartingWith("line 2: ");

    run(new Script("count 'typed'"), out);
    assertThat(out).hasToString("1 row(s)\n");
  }

  @Test
  void waitingReadsShareALookUntilItIsOld() throws InterruptedException {
    Looks looks = new Looks();
    long arrived = System.nanoTime() - 1;
    Set<Long> rounds = new HashSet<>();
    for (int statement = 0; statement < 1000; statement++) {
      looks.begin("get", arrived);
      rounds.add(looks.round());
    }
    assertThat(rounds).hasSizeLessThan(500);

    Thread.sleep(110);

    assertThat(looks.round()).isNotIn(rounds);
  }
}
