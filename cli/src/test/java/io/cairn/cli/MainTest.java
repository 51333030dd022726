package io.cairn.cli;

import static io.cairn.cli.Outcome.cairn;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MainTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "demo",
        "create",
        "import",
        "importtsv",
        "get",
        "scan",
        "sql",
        "export",
        "describe",
        "history",
        "hfile"
      })
  void everyCommandHasHelpWithAnExample(String command) {
    assertThat(cairn("--help").result()).contains("  " + command + " ");
    assertThat(cairn(command, "--help").result())
        .contains("Example")
        .contains("  cairn " + command);
  }

  @Test
  void wrongUsageExitsWithTwoAndOffersTheNearest() {
    assertThat(cairn().error(2)).contains("describe");
    assertThat(cairn("descibe", folder).error(2)).contains("describe");
    assertThat(cairn("scan", folder, "--limt", 3).error(2)).contains("--limit");
    assertThat(cairn("scan", folder, "--format", "xml").error(2)).containsIgnoringCase("jsonl");
    assertThat(cairn("scan").error(2)).contains("SOURCE");
  }

  @ParameterizedTest
  @ValueSource(strings = {"scan", "describe", "history", "hfile"})
  void aMissingPathIsNamed(String command) {
    Outcome outcome = cairn(command, folder.resolve("absent"));

    assertThat(outcome.error(1)).contains(folder.resolve("absent").toString()).hasLineCount(1);
    assertThat(outcome.out()).isEmpty();
  }

  @Test
  void theDemoRunsTheMainJob() {
    String story = cairn("demo", "--rows", 2000, "--dir", folder.resolve("it's `here`")).result();

    assertThat(story).contains("$ cairn import ", "4 regions", "Shanghai", "$ cairn export ");
    assertThat(story.lines().filter(line -> line.matches(" *2000 +\\d+")).toList())
        .as("the totals of the table and of its export")
        .hasSize(2)
        .satisfies(totals -> assertThat(totals.get(1)).isEqualTo(totals.get(0)));
  }
}
