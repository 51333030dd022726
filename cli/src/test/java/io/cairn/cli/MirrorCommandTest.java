package io.cairn.cli;

import static io.cairn.cli.Outcome.cairn;
import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.Cairn;
import io.cairn.table.Family;
import io.cairn.table.TableDescriptor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MirrorCommandTest {
  @TempDir Path folder;

  private Path csv(String rows) throws IOException {
    return Files.writeString(folder.resolve("in.csv"), "k,v\n" + rows + "\n");
  }

  @Test
  void aMirrorIsMadeRefreshedAndDropped() throws IOException {
    Path table = folder.resolve("t");
    cairn("import", csv("a,1\nb,2\nx,3"), table, "--key", "k", "--splits", "m").result();

    assertThat(cairn("mirror", table).result()).startsWith("mirrored 3 rows").contains("2 parts");
    assertThat(cairn("mirror", table).result()).contains("is up to date");
    cairn("import", csv("x,4"), table).result();
    assertThat(cairn("describe", table).result()).contains("mirror: 2 parts, 3 rows");
    assertThat(cairn("mirror", table).result())
        .startsWith("mirrored 1 row")
        .contains("kept 1 fresh part (version 4)");

    assertThat(cairn("mirror", table, "--drop").result()).startsWith("dropped");
    assertThat(cairn("mirror", table, "--drop").result()).contains("has no mirror");
    assertThat(cairn("describe", table).result()).doesNotContain("mirror:");
  }

  @Test
  void thePropertyMakesItWhenALoadCompacts() throws IOException {
    Path table = folder.resolve("t");
    cairn(
            "import",
            csv("a,1"),
            table,
            "--key",
            "k",
            "--mirror",
            true,
            "--compaction-max-files",
            2,
            "--compaction-min-files",
            2)
        .result();
    cairn("import", csv("a,2\nb,3"), table).result();

    assertThat(cairn("describe", table).result()).contains("mirror: 1 part, 2 rows");
    assertThat(cairn("mirror", table, "--drop").result()).contains("next major compaction");
  }

  @Test
  void onlyATypedTableHasOne() throws IOException {
    Path cells = folder.resolve("cells");
    Cairn.create(cells.toString(), new TableDescriptor(null, List.of(Family.named("d"))));

    assertThat(cairn("mirror", cells).error(2)).contains("no typed columns");
    assertThat(cairn("mirror", folder.resolve("none")).error(1)).contains("there is no table");
  }
}
