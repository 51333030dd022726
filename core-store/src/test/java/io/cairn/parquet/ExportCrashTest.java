package io.cairn.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairn.api.Put;
import io.cairn.cell.ByteString;
import io.cairn.fs.FileSystems;
import io.cairn.plan.Source;
import io.cairn.plan.ThreadWorkers;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleConsumer;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Stops an incremental export at each of its renames and deletions in turn. */
class ExportCrashTest extends ExportTest {
  /** A local disk that fails one change, and after a crash all the later ones too. */
  public static final class FailingDisk extends RawLocalFileSystem {
    @Override
    public URI getUri() {
      return URI.create("failing:///");
    }

    private void change() throws IOException {
      Configuration conf = getConf();
      int left = conf.getInt("changes.left", Integer.MAX_VALUE);
      conf.setInt("changes.left", left - 1);
      if (left == 0 || (left < 0 && conf.getBoolean("crashes", false))) {
        throw new IOException("the disk has failed");
      }
    }

    @Override
    public boolean rename(org.apache.hadoop.fs.Path from, org.apache.hadoop.fs.Path to)
        throws IOException {
      change();
      return super.rename(from, to);
    }

    @Override
    public boolean delete(org.apache.hadoop.fs.Path path, boolean recursive) throws IOException {
      change();
      return super.delete(path, recursive);
    }

    @Override
    public void setPermission(org.apache.hadoop.fs.Path path, FsPermission permission) {}
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void readersFindTheOldRowsOrTheNewAndTheNextRunMendsAll(boolean crashes)
      throws IOException, SQLException {
    Source old =
        table(
            null, splits("b", "c"), Stream.of("a", "b", "c").map(row -> new Put(row, "v", 1, "")));
    Source changed =
        commit(
            old.version().descriptor(),
            splits("a5", "b", "c"),
            Stream.of(new Put("a7", "v", 2, ""), Put.deletion("c", 2)));
    List<String> oldRows = List.of("a", "b", "c");
    List<String> newRows = List.of("a", "a7", "b");
    String keys = "SELECT row " + ALL;

    int absences = 0;
    int failures = 0;
    for (boolean done = false; !done; ) {
      out = folder.resolve("out" + failures);
      export(old, "incremental");
      Configuration conf = new Configuration(CONF);
      conf.setClass("fs.failing.impl", FailingDisk.class, FileSystem.class);
      conf.setBoolean("fs.failing.impl.disable.cache", true);
      conf.setBoolean("crashes", crashes);
      conf.setInt("changes.left", failures);
      try {
        settings(changed, "incremental").writeTo(FileSystems.qualify("failing:" + out, conf), conf);
        done = true;
      } catch (IOException e) {
        failures++;
      }

      if (Files.exists(out)) {
        assertThat(lines(keys, out)).isIn(oldRows, newRows);
      } else {
        absences++;
      }
      // The next run may be for either state, whatever mixture the last one left.
      boolean back = failures % 2 == 0;
      assertThat(export(back ? old : changed, "incremental").keptFiles()).isPositive();
      assertThat(lines(keys, out)).isEqualTo(back ? oldRows : newRows);
    }

    assertThat(failures).as("2 renames of the folder, 5 of files, 1 deletion").isEqualTo(8);
    assertThat(absences).isEqualTo(crashes ? 6 : 0);
    assertThat(names(folder)).noneMatch(name -> name.startsWith(".cairn-updating"));
  }

  @Test
  void anUpdateFailsIfAFileThatItKeepsIsReplacedMeanwhile() throws IOException, SQLException {
    Source old =
        table(null, splits("b"), Stream.of(new Put("a", "v", 1, ""), new Put("b", "v", 1, "")));
    export(old, "incremental");
    Source changed = add(new Put("b", "v", 2, ""));
    DoubleConsumer rival =
        done -> assertThatCode(() -> export(old, "overwrite")).doesNotThrowAnyException();

    assertThatThrownBy(
            () ->
                settings(changed, "incremental")
                    .writeTo(hadoop(out), new ThreadWorkers(rival), CONF))
        .hasMessageContaining("changed by someone else");

    assertThat(lines("SELECT row " + ALL, out)).containsExactly("a", "b");
  }

  @Test
  void aReaderThatListedTheOldFilesCannotOpenANewOneByMistake() throws IOException {
    table(null, splits("b"), Stream.of(new Put("a", "v", 1, ""), new Put("b", "v", 1, "")));
    export(source(), "incremental");
    Map<String, ByteString> seen = new HashMap<>();

    for (int round = 2; round < 6; round++) {
      for (String name : names(out)) {
        ByteString content = ByteString.wrap(Files.readAllBytes(out.resolve(name)));
        assertThat(seen.computeIfAbsent(name, unused -> content)).isEqualTo(content);
      }
      export(add(new Put("a", "v", round, "")), "incremental", "overwrite=" + (round == 4));
    }

    assertThat(seen).hasSize(6);
  }
}
