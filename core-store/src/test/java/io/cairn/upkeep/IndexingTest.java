package io.cairn.upkeep;

import static io.cairn.plan.IndexedTable.is;
import static io.cairn.table.TestTable.CONF;
import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.cell.KeyRanges;
import io.cairn.error.IoAction;
import io.cairn.index.Sidecar;
import io.cairn.plan.IndexedTable;
import io.cairn.table.Amendment;
import io.cairn.table.Commit;
import io.cairn.table.DataFile;
import io.cairn.table.TableLog;
import io.cairn.table.TableVersion;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IndexingTest {
  @TempDir Path folder;
  private IndexedTable table;
  private TableLog log;

  @BeforeEach
  void loadWithNoIndex() throws IOException {
    table = IndexedTable.ofNumbers(folder, "");
    log = table.files.log;
  }

  /** Workers during whose run something else happens to the table. */
  private Indexing disturbedBy(IoAction rival) {
    return new Indexing(log, CONF, new Meanwhile(rival));
  }

  private void expectSevens(String... ids) throws IOException {
    assertThat(table.find(is(1, 7))).containsExactly(ids);
    assertThat(table.counts.candidates()).isPositive();
  }

  private static List<String> progress(List<IndexStatus> indexes) {
    return indexes.stream()
        .map(it -> it.column() + " " + it.indexedFiles() + "/" + it.files())
        .toList();
  }

  @Test
  void aBuildIsACommitThatRewritesNoData() throws IOException {
    DataFile before = log.latest().slices().get(0).file();
    assertThat(progress(Indexing.of(log, CONF).add(List.of("v")))).containsExactly("v 1/1");
    expectSevens("7", "1007", "2007", "3007");
    assertThat(log.latest().slices().get(0).file().name()).isEqualTo(before.name());

    TableVersion built = log.latest();
    Indexing.of(log, CONF).add(List.of("v"));
    assertThat(TableLog.at(log.layout().root(), CONF).latest()).isEqualTo(built);
    assertThat(folder.resolve("_cairn/jobs")).isEmptyDirectory();
  }

  @Test
  void aWriteThatBeganBeforeTheIndexStillCommitsAndIsFound() throws IOException {
    table.add(5, "v", 2, 7);
    assertThat(progress(disturbedBy(() -> table.commit(true)).add(List.of("v"))))
        .containsExactly("v 1/2");
    expectSevens("5", "7", "1007", "2007", "3007");
    assertThat(progress(Indexing.of(log, CONF).add(List.of()))).containsExactly("v 2/2");
  }

  @Test
  void aCompactionMakesItsOwnSidecarsEvenDuringABuild() throws IOException {
    table.add(7, "v", 2, null);
    table.commit(true);
    Indexing indexing =
        disturbedBy(() -> Upkeep.of(log, CONF).runDue(KeyRanges.ALL, Occasion.MAJOR));
    assertThat(progress(indexing.add(List.of("v")))).containsExactly("v 1/1");
    expectSevens("1007", "2007", "3007");
    assertThat(table.counts.candidates()).isEqualTo(3);
  }

  private List<String> sidecarsAfterVacuum() throws IOException {
    table.files.now += 1000;
    new Vacuum(log, Duration.ZERO, null).run();
    return Stream.of(folder.resolve("data/d").toFile().list()).filter(Sidecar::isName).toList();
  }

  @Test
  void vacuumKeepsSidecarsForAsLongAsAVersionHasThem() throws IOException {
    Indexing indexing = Indexing.of(log, CONF);
    indexing.add(List.of("v"));
    TableVersion tagged = log.latest();
    log.commit(Commit.amend(tagged, Amendment.tag("indexed", tagged.number())));
    indexing.add(List.of("w"));
    assertThat(sidecarsAfterVacuum()).hasSize(2);

    indexing.drop(List.of("v", "w"));
    assertThat(sidecarsAfterVacuum()).hasSize(1);
    log.commit(Commit.restore(log.version("indexed")));
    expectSevens("7", "1007", "2007", "3007");
  }

  @Test
  void anIndexThatIsDroppedDuringItsBuildStaysDropped() throws IOException {
    Indexing indexing = disturbedBy(() -> Indexing.of(log, CONF).drop(List.of("v")));
    assertThat(progress(indexing.add(List.of("v", "w")))).containsExactly("w 1/1");
    assertThat(log.latest().slices().get(0).file().sidecars()).hasSize(1);
  }
}
