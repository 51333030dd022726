package io.cairn.cli.shell;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.Cairn;
import io.cairn.Table;
import io.cairn.api.Put;
import io.cairn.cli.shell.syntax.Script;
import io.cairn.table.TableLog;
import io.cairn.warehouse.Warehouse;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.apache.hadoop.conf.Configuration;
import org.jline.terminal.Size;
import org.jline.terminal.Terminal;
import org.jline.terminal.impl.DumbTerminal;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class ConsoleTest {
  private static final String PREVIOUS_LINE = "\020";

  @TempDir Path folder;

  private Session session(Writer out) throws IOException {
    Warehouse warehouse = new Warehouse(folder.resolve("w").toString(), new Configuration());
    return new Session(warehouse, "test", out, new PrintWriter(out));
  }

  /** What the screen shows after these keys. */
  private String type(String keys) throws IOException {
    ByteArrayOutputStream screen = new ByteArrayOutputStream();
    try (Terminal terminal =
            new DumbTerminal(
                "test", "ansi", new ByteArrayInputStream(keys.getBytes(UTF_8)), screen, UTF_8);
        Session session = session(terminal.writer())) {
      terminal.setSize(new Size(200, 50));
      new Console(session, terminal, folder.resolve("history")).run();
    }
    return screen.toString(UTF_8);
  }

  @Test
  void aTypedStatementMayFailOrGoOnAndIsRememberedForTheNextSession() throws IOException {
    String screen =
        type(
            "create 't',\r'f'\rscan 'nowhere'\rput 't', 'r', 'f:q', \"\\x00!!\", 5\rget 't', 'r'\r");

    assertThat(screen)
        .contains(
            "Created table t", "ERROR: line 1, column 6: unknown table", "value=\\x00!!", "Took ");
    assertThat(type(PREVIOUS_LINE + "\rexit\rlist\r"))
        .contains("value=\\x00!!")
        .doesNotContain("TABLE");
    assertThat(Files.getPosixFilePermissions(folder.resolve("history")))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
  }

  @Test
  void tabCompletesStatementsNamesOptionsAndFilters() throws IOException {
    String screen =
        type(
            "create_n\t'sales'\rcreate 'sales:orders', 'info'\r"
                + "pu\t'sal\t, 'r', 'i\t:q', 'found'\r"
                + "sca\t'sales:o\t, {LIM\t1, FIL\t\"Pref\t'r')\"}\r");

    assertThat(screen).doesNotContain("ERROR").contains("column=info:q", "value=found");
  }

  @Test
  void everyStatementHasATopic() throws IOException {
    try (Session session = session(new StringWriter())) {
      assertThat(Help.subjects()).containsAll(session.verbs()).hasSize(session.verbs().size() + 1);
    }
  }

  @Test
  void aShellThatIsLeftAloneLetsOtherWritersIn() throws Exception {
    StringWriter out = new StringWriter();
    String path = folder.resolve("w/t").toString();
    try (Session session = session(out)) {
      session.run(new Script("create 't', 'f'; put 't', 'a', 'f:q', 1"));
      TableLog log = Cairn.table(path, new Configuration());
      while (!log.latest().log().isIdle()) {
        Thread.sleep(50);
      }
      try (Table other = Cairn.open(path)) {
        session.run(new Script("count 't'"));
        other.put(new Put("b").add("f", "q", "2"));
        session.run(new Script("count 't'"));
      }
    }
    assertThat(out.toString()).endsWith("1 row(s)\n2 row(s)\n");
  }
}
