package io.cairn.cli;

import static io.cairn.cli.Outcome.cairn;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;
import picocli.CommandLine.Command;

class MainTest {
  @TempDir Path folder;

  static Stream<String> commands() {
    return Main.COMMANDS.stream()
        .filter(type -> type != CommandLine.HelpCommand.class)
        .map(type -> type.getAnnotation(Command.class).name());
  }

  @ParameterizedTest
  @MethodSource("commands")
  void everyCommandHasHelpWithAnExampleOfItsOwnFlags(String command) {
    String[] help = cairn(command, "--help").result().split("Examples?:");

    assertThat(help[1]).contains("cairn " + command);
    assertThat(Pattern.compile("--[a-z-]+").matcher(help[1]).results().map(MatchResult::group))
        .allSatisfy(flag -> assertThat(help[0]).containsPattern(flag + "[= ]"));
  }

  @Test
  void manyFlagsComeInSections() {
    assertThat(cairn("import", "--help").result())
        .containsSubsequence("--overwrite", "Regions:", "--splits=", "Families:", "--ttl=");
  }

  @Test
  void wrongUsageExitsWithTwoAndOffersTheNearest() {
    assertThat(cairn().error(2)).contains("describe");
    assertThat(cairn("descibe", folder).error(2)).contains("did you mean 'describe'?");
    assertThat(cairn("scan", folder, "--limt", 3).error(2)).contains("did you mean '--limit'?");
    assertThat(cairn("history", folder, "start").error(2))
        .contains("'start' is one argument too many");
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
  void aPathThatHoldsNoSourceGetsAdvice() throws IOException {
    Path snapshots = Files.createDirectories(folder.resolve(".hbase-snapshot/monday")).getParent();
    Path live = Files.createDirectories(folder.resolve("data/default/t/.tabledesc")).getParent();
    Path csv = Files.writeString(folder.resolve("calls.csv"), "k\na\n");

    assertThat(cairn("scan", folder).error(1)).contains("It is HBase's root");
    assertThat(cairn("scan", snapshots.resolve("mondy")).error(1))
        .contains("did you mean 'monday'?");
    assertThat(cairn("scan", live).error(1)).contains("take a snapshot");
    assertThat(cairn("scan", csv).error(1)).contains("use cairn import");
    assertThat(cairn("import", live, csv).error(1)).contains("name the input first");
    assertThat(
            cairn("import", csv, folder.resolve("out"), "--format=hfiles", "--like=monday")
                .error(2))
        .contains("/.hbase-snapshot/monday");
  }

  @Test
  void aValueWithoutQuotesIsNotTakenForTheTable() throws IOException {
    Path csv = Files.writeString(folder.resolve("calls.csv"), "k,n\na,1\n");
    Path table = folder.resolve("t");
    Path stray = folder.resolve("n");
    cairn("create", table, "--schema", "k string, n int", "--key", "k").result();

    assertThat(cairn("import", csv, table, "--key", "k,", stray).error(2))
        .contains("--key ends with a comma");
    assertThat(cairn("import", csv, table, "--key", "k", stray).error(2)).contains("name it last");
    assertThat(stray).doesNotExist();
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
