package io.cairn.it.faults;

import static io.cairn.it.faults.Engines.cairn;
import static io.cairn.it.faults.SampleTable.row;
import static org.apache.spark.sql.functions.udf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairn.Cairn;
import io.cairn.Table;
import io.cairn.store.Counter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Spark and the command line beside an embedded writer that has not flushed. */
final class UnflushedWritesIT {
  private static final List<String> ROWS = List.of("a 1 note 1", "b 20 note 20", "z 4 note 4");

  private interface Write {
    void run() throws IOException;
  }

  /** What happens while a statement is running; its tasks run in this process. */
  private static final AtomicReference<Write> MEANWHILE = new AtomicReference<>();

  @TempDir Path folder;
  private String path;
  private Table table;

  @BeforeEach
  void changeFlushedRows() throws IOException {
    path = folder.resolve("t").toString();
    Cairn.create(path, Site.CONF, SampleTable.descriptor(), SampleTable.splits("m"));
    table = Cairn.open(path);
    table.typed().put(List.of(row("a", 1), row("b", 2), row("c", 3)));
    table.flush();
    table.typed().put(List.of(row("b", 20), row("z", 4)));
    table.typed().delete("c");
    UDF1<Integer, Integer> pause = UnflushedWritesIT::pause;
    Engines.spark().udf().register("pause", udf(pause, DataTypes.IntegerType));
  }

  @AfterEach
  void close() throws IOException {
    table.close();
  }

  private static Integer pause(Integer value) throws IOException {
    Write write = MEANWHILE.getAndSet(null);
    if (write != null) {
      write.run();
    }
    return value;
  }

  private List<String> sql(String statement) {
    return Engines.sql(path, statement);
  }

  private static List<String> scan(Object source) throws IOException {
    return cairn("scan", source, "--format=csv").stream()
        .skip(1)
        .map(line -> line.replace(',', ' '))
        .toList();
  }

  @Test
  void everyReaderSeesThem() throws IOException {
    cairn("index", path, "n");
    cairn("mirror", path);
    assertThat(sql("SELECT * FROM $t")).containsExactlyInAnyOrderElementsOf(ROWS);
    assertThat(sql("SELECT count(*), max(id) FROM $t")).containsExactly("3 z");
    assertThat(sql("SELECT id FROM $t WHERE n IN (2, 3, 20)")).containsExactly("b");
    assertThat(scan(path)).isEqualTo(ROWS);
    assertThat(cairn("get", path, "b", "--format=csv")).endsWith("b,20,note 20");

    Path parquet = folder.resolve("parquet");
    cairn("export", path, parquet);
    assertThat(sql("SELECT * FROM parquet.`" + parquet + "`"))
        .containsExactlyInAnyOrderElementsOf(ROWS);
    Path hfiles = folder.resolve("hfiles");
    cairn("export", path, hfiles, "--format=hfiles");
    assertThat(Site.cells(Cairn.source(hfiles.toString(), Site.CONF)))
        .hasSize(2 * ROWS.size())
        .contains("b note=note 20", "z note=note 4");

    assertThat(table.counters()).containsEntry(Counter.FLUSHES, 1L);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "UPDATE $t SET n = pause(n) + 1 WHERE id = 'b'",
        "DELETE FROM $t WHERE id = 'b' AND pause(n) > 0",
        "MERGE INTO $t t USING (SELECT 'b' id) s ON t.id = s.id AND t.id < 'c'"
            + " WHEN MATCHED THEN UPDATE SET n = pause(t.n) + 1"
      })
  void aStatementConflictsWithWritesToItsRowsWhileItRuns(String statement) throws IOException {
    List<Write> afterwards = List.of(() -> {}, table::flush, this::rewriteAll);
    int n = 100;
    for (Write next : afterwards) {
      int written = ++n;
      MEANWHILE.set(
          () -> {
            table.typed().put(row("b", written));
            next.run();
          });
      assertThatThrownBy(() -> sql(statement)).hasMessageContaining("conflict");
      assertThat(scan(path)).contains("b " + written + " note " + written);
    }

    MEANWHILE.set(() -> table.typed().put(row("y", 5)));
    sql(statement);
    table.refresh();
    assertThat(table.typed().get("b").map(row -> row.get("n")).orElse(null))
        .isEqualTo(statement.startsWith("DELETE") ? null : n + 1);
    assertThat(scan(path)).contains("y 5 note 5");
  }

  private void rewriteAll() throws IOException {
    table.close();
    table = Cairn.open(path);
    table.majorCompact();
  }

  @Test
  void theLaterOfASparkWriteAndAPutWins() throws IOException {
    sql("INSERT INTO $t VALUES ('b', 7, NULL), ('c', 8, 'back'), ('z', 9, 'lost')");
    table.typed().put(row("z", 10));
    List<String> expected = List.of("a 1 note 1", "b 7 ", "c 8 back", "z 10 note 10");
    assertThat(scan(path)).isEqualTo(expected);
    rewriteAll();
    assertThat(scan(path)).isEqualTo(expected);
  }
}
