package io.cairn.cli;

import static io.cairn.cli.Outcome.cairn;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UpkeepCommandsTest {
  @TempDir Path folder;
  private Path table;

  @BeforeEach
  void create() throws IOException {
    table = folder.resolve("t");
    load("1,a\n5,b\n9,c", "--key", "k", "--compaction-min-files", 3, "--compaction-max-files", 3);
  }

  private String load(String rows, Object... flags) throws IOException {
    Path file = Files.writeString(folder.resolve("in.csv"), "k,v\n" + rows + "\n");
    return cairn(Stream.concat(Stream.of("import", file, table), Stream.of(flags)).toArray())
        .result();
  }

  private String rows(Object version) {
    return String.join(" ", cairn("scan", table, "--format", "csv", "--version", version).lines());
  }

  @Test
  void aTableIsCompactedTaggedRestoredAndVacuumed() throws IOException {
    assertThat(cairn("tag", table, "first").result()).contains("tagged version 1 as first");
    assertThat(load("5,x")).doesNotContain("compacted");
    assertThat(load("9,y")).contains("(version 4)", "compacted 3 files", "(version 5)");
    assertThat(cairn("compact", table).result()).startsWith("nothing to compact");
    assertThat(cairn("split", table, "--splits", "3,7").result()).contains("now has 3 regions");
    assertThat(cairn("compact", table, "--major", "--start", 7).result())
        .startsWith("compacted 1 file");
    assertThat(cairn("merge", table, "--start", 1, "--stop", 5).result()).contains("2 regions");

    assertThat(cairn("vacuum", table).result()).contains("deleted 0 files");
    assertThat(cairn("vacuum", table, "--retention", 0, "--dry-run").lines())
        .hasSize(3)
        .last()
        .asString()
        .startsWith("would end 7 versions and delete 2 files");
    cairn("vacuum", table, "--retention", 0).result();
    assertThat(rows(8)).isEqualTo("k,v 1,a 5,x 9,y");
    assertThat(rows("first")).isEqualTo("k,v 1,a 5,b 9,c");
    assertThat(cairn("describe", table).result())
        .contains("vacuumed below version 8", "tags: first=1", "compaction-min-files=3");
    assertThat(cairn("history", table, "--format", "csv").lines().get(1)).endsWith(",first");

    assertThat(cairn("restore", table, "--version", "first").result()).contains("as version 10");
    cairn("tag", table, "first", "--delete").result();
    assertThat(rows(11)).isEqualTo("k,v 1,a 5,b 9,c");

    assertThat(cairn("restore", table, "--version", 3).error(1)).contains("vacuum has removed it");
    assertThat(cairn("vacuum", table, "--retention", 7).error(2)).contains("a time such as 7d");
    assertThat(cairn("merge", table).error(2)).contains("--all");
    assertThat(cairn("compact", folder.resolve("no")).error(1)).contains("there is no table");
  }

  @Test
  void sqlCallsTheSameAsProcedures() {
    String statements =
        """
        CALL cairn.system.tag('t', 'first');
        CALL cairn.system.split('t', '3,7');
        CALL cairn.system.merge('t', start => '3');
        CALL cairn.system.compact('t', major => true, options => map('split-policy', 'disabled'));
        CALL cairn.system.restore('t', version => 1);
        CALL cairn.system.delete_tag('t', 'first');
        CALL cairn.system.vacuum('t', retention => '0');
        SELECT operation FROM t.history
        """;

    assertThat(cairn("sql", statements, "--warehouse", folder, "--format", "csv").lines())
        .containsSubsequence("3,3", "4,2", "operation", "untag", "vacuum");
  }
}
