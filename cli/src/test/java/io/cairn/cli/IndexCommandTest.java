package io.cairn.cli;

import static io.cairn.cli.Outcome.cairn;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IndexCommandTest {
  @TempDir Path folder;
  private Path csv;
  private Path table;

  @BeforeEach
  void writeRows() throws IOException {
    csv = Files.writeString(folder.resolve("in.csv"), "id,city,secs\na,Oslo,1\nb,,2\nc,Rome,3\n");
    table = folder.resolve("t");
  }

  private static String words(Outcome outcome) {
    return outcome.result().replaceAll("[\\s|]+", " ");
  }

  @Test
  void buildsAndDropsIndexesOfExistingData() {
    cairn("import", csv, table, "--key", "id", "--splits", "b").result();
    assertThat(cairn("index", table).result()).contains("has no index");

    assertThat(words(cairn("index", table, "secs", "CITY")))
        .contains("city 2 of 2 2 ", "secs 2 of 2 3 ");
    assertThat(words(cairn("index", table, "--drop", "city")))
        .contains("secs")
        .doesNotContain("city");
    assertThat(words(cairn("history", table))).contains(" add index ", " drop index ");
  }

  @Test
  void importsWriteTheIndexesThatATableHas() {
    cairn(
            "create",
            table,
            "--schema",
            "id string, city string, secs int",
            "--key",
            "id",
            "--index",
            "city")
        .result();
    cairn("import", csv, table).result();
    cairn("import", csv, table, "--index", "city").result();
    assertThat(words(cairn("describe", table))).contains("city 2 of 2 4 ");

    assertThat(cairn("import", csv, table, "--index", "secs").error(2)).contains("'cairn index'");
    cairn(
            "import",
            csv,
            table,
            "--overwrite",
            "--schema",
            "id string, city binary, secs bigint",
            "--key",
            "id")
        .result();
    assertThat(words(cairn("describe", table))).contains("city 1 of 1 2 ");
  }

  @Test
  void aReplicaGetsSidecarsThatWereBuiltLater() {
    Path replica = folder.resolve("replica");
    cairn("import", csv, table, "--key", "id").result();
    cairn("replicate", table, replica).result();
    cairn("index", table, "city").result();
    cairn("replicate", table, replica).result();

    assertThat(replica.resolve("data/d").toFile().list())
        .hasSize(2)
        .containsExactlyInAnyOrder(table.resolve("data/d").toFile().list());
    assertThat(words(cairn("describe", replica))).contains("city 1 of 1 2 ");
    cairn("verify", replica).result();
  }

  @Test
  void filesForHBaseHaveNoSidecars() throws IOException {
    cairn("import", csv, table, "--key", "id", "--index", "city, secs").result();
    Path out = folder.resolve("out");
    cairn("export", table, out, "--format", "hfiles").result();

    assertThat(table.resolve("data/d").toFile().list()).hasSize(3);
    assertThat(out.resolve("d").toFile().list()).hasSize(1);
  }

  @Test
  void whatCanHaveNoIndexIsRefused() {
    assertThat(cairn("import", csv, table, "--key", "id", "--index", "cty").error(2))
        .contains("did you mean 'city'");
    assertThat(
            cairn("import", csv, table, "--key", "id", "--index", "city", "--format", "hfiles")
                .error(2))
        .contains("for tables");
    assertThat(table).doesNotExist();

    cairn("create", table, "--schema", "id string, tags array<int>, secs int", "--key", "id")
        .result();
    assertThat(cairn("index", table, "id").error(2)).contains("a part of the key");
    assertThat(cairn("index", table, "tags").error(2)).contains("its type is array<int>");
    assertThat(cairn("index", table, "--drop", "secs").error(2)).contains("has no index");
    assertThat(cairn("index", table, "--drop").error(2)).contains("name the columns");
  }
}
