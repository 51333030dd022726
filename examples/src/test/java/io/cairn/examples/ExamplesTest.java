package io.cairn.examples;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.cli.Main;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExamplesTest {
  @TempDir static Path folder;
  private static String table;

  private final PrintStream standardOutput = System.out;
  private final ByteArrayOutputStream printed = new ByteArrayOutputStream();

  @BeforeAll
  static void loadCalls() throws IOException {
    String calls =
        """
        id,callee,secs,charge
        13500000001_1,13700000001,60,0.15
        13500000002_1,13700000001,,0.0
        13500000002_2,13700000002,30,0.08
        13600000001_1,13700000001,900,2.25
        """;
    String csv = Files.writeString(folder.resolve("calls.csv"), calls).toString();
    table = folder.resolve("calls").toString();
    String schema = "id string, callee string, secs int, charge double";
    String[] command = {"import", csv, table, "--key", "id", "--schema", schema};
    assertThat(Main.run(command, OutputStream.nullOutputStream(), System.err)).isZero();
  }

  @BeforeEach
  void captureOutput() {
    System.setOut(new PrintStream(printed, true, UTF_8));
  }

  @AfterEach
  void restoreOutput() {
    System.setOut(standardOutput);
  }

  @Test
  void talkTimeAddsUpOneRangeOfKeys() throws IOException {
    TalkTime.main(new String[] {table, "135"});

    assertThat(printed.toString(UTF_8).strip()).isEqualTo("3 calls, 90 seconds");
  }

  @Test
  void exportChargesWritesParquet() throws IOException {
    Path out = folder.resolve("charges");

    ExportCharges.main(new String[] {table, out.toString()});

    assertThat(printed.toString(UTF_8).strip()).isEqualTo("4 charges exported");
    assertThat(out.resolve("part-00000.parquet"))
        .content(ISO_8859_1)
        .contains("charge")
        .doesNotContain("callee");
  }

  @Test
  void payrollVetoesFindsByIndexAndCountsByRegion() throws IOException {
    Payroll.main(new String[] {folder.resolve("staff").toString()});

    assertThat(printed.toString(UTF_8).lines())
        .containsExactly(
            "refused: the salary of 42 is negative",
            "{id=42, email=42@example.com, city=Bern, salary=3042, set_by=payroll}",
            "rows found by the index: 1",
            "{Bern=3334, Oslo=3333, Rome=3333}",
            "Oslo earns 10163967, from 3000 to 3099");
  }
}
