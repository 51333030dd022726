package io.cairn.warehouse;

import static io.cairn.table.TestTable.CONF;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairn.Cairn;
import io.cairn.error.CorruptFileException;
import io.cairn.fs.FileSystems;
import io.cairn.table.TableDescriptor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NamespaceFolderTest {
  @TempDir Path folder;

  private NamespaceFolder namespace() throws IOException {
    return new NamespaceFolder(FileSystems.qualify(folder.toString(), CONF), CONF);
  }

  @Test
  void aLinkBackIntoItIsInTheWayOfADrop() throws IOException {
    Cairn.create(folder.resolve("t").toString(), TableDescriptor.withFamilies("d"));
    Files.createSymbolicLink(folder.resolve("loop"), folder);
    assertThatThrownBy(namespace()::drop)
        .hasMessageEndingWith(folder + "/loop is no part of a table");
    assertThat(Cairn.admin(folder.resolve("t").toString(), CONF).history()).hasSize(1);
  }

  @Test
  void namespacesThatLinkToEachOtherAreListedWithoutGoingRound() throws IOException {
    Path a = Files.createDirectory(folder.resolve("a"));
    Path b = Files.createDirectory(folder.resolve("b"));
    Files.createSymbolicLink(a.resolve("to-b"), b);
    Files.createSymbolicLink(b.resolve("to-a"), a);
    assertThat(new Warehouse(folder.toString(), CONF).namespaces())
        .map(parts -> String.join("/", parts))
        .containsExactly("", "a", "a/to-b", "b", "b/to-a");
  }

  @Test
  void aChangeOfPropertiesThatLosesARaceIsMadeAgain() throws IOException {
    Files.writeString(folder.resolve("_cairn-namespace"), "owner=sales");
    NamespaceFolder namespace = namespace();

    namespace.changeProperties(
        properties -> {
          assertThatCode(() -> namespace.changeProperties(rival -> rival.put("rival", "1")))
              .doesNotThrowAnyException();
          properties.put("mine", "2");
        });

    assertThat(namespace.properties())
        .isEqualTo(Map.of("owner", "sales", "rival", "1", "mine", "2"));
  }

  @Test
  void whatACrashedChangeLeavesIsNeitherReadNorInTheWay() throws IOException {
    namespace().changeProperties(properties -> properties.put("owner", "sales"));
    Files.writeString(folder.resolve("_cairn-properties/.2.draft"), "owner=sa");

    assertThat(namespace().properties()).isEqualTo(Map.of("owner", "sales"));
    assertThat(namespace().isEmpty()).isTrue();
    namespace().drop();
    assertThat(folder).doesNotExist();
  }

  @Test
  void damagedPropertiesAreAnErrorThatNamesTheirFile() throws IOException {
    Files.writeString(folder.resolve("_cairn-namespace"), "comment=\\uZ");
    assertThatThrownBy(namespace()::properties)
        .isInstanceOf(CorruptFileException.class)
        .hasMessageContaining("_cairn-namespace");
  }
}
