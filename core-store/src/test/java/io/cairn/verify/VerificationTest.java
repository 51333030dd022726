package io.cairn.verify;

import static io.cairn.verify.SampleTable.CONF;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.Cairn;
import io.cairn.cell.SplitPoints;
import io.cairn.hbase.SampleSnapshot;
import io.cairn.hfile.Compression;
import io.cairn.hfile.HFileOptions;
import io.cairn.schema.Ddl;
import io.cairn.schema.Schema;
import io.cairn.table.DataFile;
import io.cairn.table.TableDescriptor;
import io.cairn.upkeep.Indexing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VerificationTest {
  @TempDir Path folder;

  private SampleTable table() throws IOException {
    return SampleTable.write(
        folder, HFileOptions.DEFAULT.withCompression(Compression.NONE), SampleTable.ROWS);
  }

  private static Verification verify(Path source) throws IOException {
    return Cairn.verify(source.toString(), CONF);
  }

  private static void flip(Path file, int at) throws IOException {
    byte[] bytes = Files.readAllBytes(file);
    bytes[Math.floorMod(at, bytes.length)] ^= 1;
    Files.write(file, bytes);
  }

  @Test
  void soundTableHasEveryFileRead() throws IOException {
    SampleTable table = table();
    List<Path> files = table.files("(data/d|_cairn/(log|mirror))/.*");

    Verification found = verify(table.root());

    assertThat(found.damage()).isEmpty();
    assertThat(found.versions()).isEqualTo(table.files(".*\\.json").size());
    assertThat(found.files()).isEqualTo(files.size());
    assertThat(found.bytes()).isEqualTo(files.stream().mapToLong(f -> f.toFile().length()).sum());
  }

  @Test
  void eachDamagedFileGetsALineOfItsOwn() throws IOException {
    SampleTable table = table();
    List<Path> damaged = new ArrayList<>();
    for (String kind :
        List.of(
            "data/d/\\w+", ".*\\.index", ".*\\.parquet", ".*\\.keys", ".*\\.log", ".*02\\.json")) {
      damaged.add(table.files(kind).get(0));
    }
    for (Path file : damaged.subList(0, 5)) {
      flip(file, 40);
    }
    Path missing = table.files("data/d/\\w+").get(1);
    Files.delete(missing);
    assertThat(verify(table.root()).damage()).hasSize(6);

    flip(damaged.get(5), 40);
    damaged.add(missing);
    String all = String.join("\n", verify(table.root()).damage());
    damaged.remove(4);
    assertThat(all).contains(damaged.stream().map(Path::toString).toList());
  }

  @Test
  void trailerHasItsChecksumInTheVersionFile() throws IOException {
    SampleTable table = table();
    Path file = table.files("data/d/\\w+").get(0);
    flip(file, -2000);

    assertThat(verify(table.root()).damage())
        .containsExactly(
            file + " is damaged: its trailer or its file info is not the one that was committed");
  }

  @Test
  void soundIndexOfAnotherFileIsFoundOut() throws IOException {
    Schema schema = Schema.of(Ddl.parse("k string, n int"), "k");
    List<Path> sidecars = new ArrayList<>();
    for (int value = 0; value < 2; value++) {
      String path = folder.resolve("t" + value).toString();
      Cairn.create(path, CONF, TableDescriptor.of(schema), SplitPoints.NONE);
      Indexing.of(Cairn.table(path, CONF), CONF).add(List.of("n"));
      try (io.cairn.Table table = Cairn.open(path, CONF, SampleTable.options())) {
        table.typed().put(Map.of("k", "a", "n", 7 + value));
        table.flush();
      }
      DataFile file = Cairn.table(path, CONF).latest().slices().get(0).file();
      sidecars.add(Path.of(path, "data/d", file.sidecars().get(0).name()));
    }
    Files.copy(sidecars.get(1), sidecars.get(0), REPLACE_EXISTING);

    assertThat(verify(folder.resolve("t0")).damage())
        .singleElement()
        .asString()
        .startsWith(sidecars.get(0) + " is damaged");
  }

  @Test
  void snapshotNamesItsDamagedAndMissingFiles() throws IOException {
    Path snapshot = SampleSnapshot.write(folder);
    assertThat(verify(snapshot))
        .extracting(Verification::files, Verification::cells, Verification::damage)
        .containsExactly(4L, 13L, List.of());

    flip(find("b1"), 40);
    Files.delete(find("a2"));

    assertThat(verify(snapshot).damage())
        .satisfiesExactly(
            line -> assertThat(line).contains("b1 is damaged: the block at offset 0 fails"),
            line -> assertThat(line).contains("a file is missing", "a2"));
  }

  private Path find(String name) throws IOException {
    try (Stream<Path> all = Files.walk(folder)) {
      return all.filter(file -> file.endsWith(name)).findFirst().orElseThrow();
    }
  }
}
