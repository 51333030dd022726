package io.cairn.table;

import static io.cairn.table.TestTable.CELLS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairn.error.CorruptFileException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VersionDamageTest {
  @TempDir Path folder;
  private TestTable table;
  private Path second;

  @BeforeEach
  void makeTable() throws IOException {
    threeVersions(folder.resolve("t"));
    table = new TestTable(folder.resolve("t"));
    second = table.versionFile(2);
  }

  private static TestTable threeVersions(Path folder) throws IOException {
    TestTable table = new TestTable(folder);
    for (String row : new String[] {"a", "b", "c"}) {
      table.append(CELLS, table.file(row + "/a@1=x"));
    }
    return table;
  }

  /** Changes the second version, and gives it a valid checksum. */
  private void rewrite(String pattern, String replacement) throws IOException {
    String body = Files.readString(second).split("\n", 2)[1].replaceFirst(pattern, replacement);
    CRC32C checksum = new CRC32C();
    checksum.update(body.getBytes(UTF_8));
    Files.writeString(second, "{\"crc32c\":\"%08x\",\n%s".formatted(checksum.getValue(), body));
  }

  private void assertDamaged(String... words) {
    assertThatThrownBy(table.log::latest)
        .isInstanceOf(CorruptFileException.class)
        .hasMessageContainingAll(words);
  }

  @Test
  void anyChangedOrLostByteIsNoticed() throws IOException {
    byte[] good = Files.readAllBytes(second);
    for (int i = 0; i < good.length; i++) {
      byte[] flipped = good.clone();
      flipped[i] ^= (byte) (1 << i % 8);
      for (byte[] bad : new byte[][] {flipped, Arrays.copyOf(good, i)}) {
        assertThatThrownBy(() -> VersionFile.decode(bad, "the-file"))
            .hasMessage("the-file is damaged: its checksum does not match");
      }
    }
  }

  @Test
  void aMissingNewestVersionDoesNotRollTheTableBack() throws IOException {
    TestTable open = new TestTable(folder.resolve("t"));
    open.log.latest();
    Files.delete(table.versionFile(3));

    assertDamaged(table.versionFile(3).toString(), "is missing");
    assertThatThrownBy(() -> open.append(CELLS)).isInstanceOf(CorruptFileException.class);
  }

  @Test
  void aMissingVersionStopsReadsAndWritesButNotEarlierReads() throws IOException {
    Files.delete(second);

    assertDamaged(second.toString(), "is missing");
    assertThatThrownBy(() -> table.append(CELLS)).isInstanceOf(CorruptFileException.class);
    assertThat(table.log.version(1).slices()).hasSize(1);
  }

  @Test
  void aVersionUnderAnotherNumberIsNoticed() throws IOException {
    Files.copy(table.versionFile(1), second, REPLACE_EXISTING);

    assertDamaged(second.toString(), "holds version 1");
  }

  @Test
  void aVersionOfAnotherTableIsNoticed() throws IOException {
    Files.copy(threeVersions(folder.resolve("other")).versionFile(2), second, REPLACE_EXISTING);

    assertDamaged("does not follow");
  }

  @Test
  void aNewerFormatIsRefusedWhateverItHolds() throws IOException {
    rewrite("\"format\":1,.*", "\"format\":2,\"future\":[]}");

    assertThatThrownBy(table.log::latest)
        .isNotInstanceOf(CorruptFileException.class)
        .hasMessageContainingAll(second.toString(), "format 2", "newer Cairn");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "file":"\\w+" | "file":"../../x" | not the name of a data file
          "id":"        | "id":"x/../../   | not the id of a commit
          "family":"d"  | "family":".."    | cannot name a family
          "family":"d"  | "family":"e"     | unknown family
          "rank":2      | "rank":"2"       | field 'rank'
          "plain":true  | "plane":true     | field 'plain'
          """)
  void aWrongFieldIsNeverBelieved(String pattern, String replacement, String problem)
      throws IOException {
    rewrite(pattern, replacement);

    assertDamaged(second.toString(), problem);
  }

  @Test
  void strayFilesAndUnknownFieldsDoNoHarm() throws IOException {
    rewrite("\"format\":1,", "\"format\":1,\"comment\":\"x\",");
    Files.writeString(second.resolveSibling(".00000000000000000004.json.draft"), "{");

    assertThat(table.append(CELLS).number()).isEqualTo(4);
    assertThat(table.scan()).isEqualTo("a/a@1=x b/a@1=x c/a@1=x");
  }
}
