package io.cairn.hbase;

import static io.cairn.hbase.HBaseRoot.CONF;
import static io.cairn.hbase.HBaseRoot.put;
import static io.cairn.hbase.HBaseRoot.rows;
import static io.cairn.hbase.HBaseRoot.text;
import static io.cairn.hbase.HBaseRoot.values;
import static io.cairn.hbase.HBaseRoot.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairn.Cairn;
import io.cairn.error.CorruptFileException;
import io.cairn.hfile.CompactionOutput;
import io.cairn.plan.Source;
import io.cairn.table.Family;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HFileFolderTest {
  @TempDir Path folder;

  private Source open() throws IOException {
    return Cairn.source(folder.toString(), CONF);
  }

  @Test
  void mergesItsFilesAndKeepsEveryVersion() throws IOException {
    write(folder.resolve("f/one"), rows("old", "a", "c"));
    write(folder.resolve("f/0002.hfile"), List.of(put("c", 9, "new")));
    write(folder.resolve("f/three"), rows("v", "x"));
    write(folder.resolve("f/empty"), List.of());
    Source source = open();
    assertThat(values(source)).containsExactly("a=old", "c=new", "c=old", "x=v");
    assertThat(source.regions().keys()).containsExactly(text("x"));
  }

  @Test
  void passesOverWhatJobsLeaveBehind() throws IOException {
    write(folder.resolve("f/one"), rows("v", "a"));
    write(folder.resolve("_temporary/0/f/two"), rows("v", "b"));
    Files.writeString(folder.resolve("_SUCCESS"), "");
    Files.writeString(folder.resolve("f/.one.crc"), "sum");
    Source source = open();
    assertThat(source.families()).extracting(Family::name).containsExactly("f");
    assertThat(values(source)).containsExactly("a=v");
  }

  @Test
  void aFolderThatIsNoFamilyDoesNotTellWhatItsParentIs() throws IOException {
    write(folder.resolve(".trash/one"), rows("v", "a"));
    assertThat(Cairn.findSource(folder.toString(), CONF)).isEmpty();
  }

  @Test
  void aFileThatTheLoaderWouldSkipIsAnError() throws IOException {
    write(folder.resolve("f/one"), rows("v", "a"));
    Files.writeString(folder.resolve("f/two"), "cut short");
    assertThatThrownBy(this::open)
        .isInstanceOf(CorruptFileException.class)
        .hasMessageContaining("f/two");
  }

  @Test
  void aFolderWithNoFileIsNoSource() throws IOException {
    Files.createDirectories(folder.resolve("f"));
    assertThatThrownBy(this::open).hasMessageContaining("a folder of FAMILY/HFILE");
  }

  @Test
  void leavesOutAFileThatACompactionReplaced() throws IOException {
    write(folder.resolve("f/input"), rows("deleted", "a"));
    CompactionOutput.write(folder.resolve("f/output"), rows("kept", "b"), "input");
    assertThat(values(open())).containsExactly("b=kept");
  }
}
