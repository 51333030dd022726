package io.cairn.cli;

import static io.cairn.cli.Outcome.cairn;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SqlCommandTest {
  @TempDir static Path warehouse;

  @BeforeAll
  static void loadTables() throws IOException {
    Path csv = Files.writeString(warehouse.resolve("in.csv"), "id,n\na,1\nb,\nc,3\n");
    Path table = warehouse.resolve("t");
    cairn("import", csv, table, "--key", "id", "--schema", "id string, n int", "--splits", "b,c")
        .result();
    cairn("export", table, warehouse.resolve("parquet")).result();
    Path tsv = Files.writeString(warehouse.resolve("in.tsv"), "a\t12\n");
    cairn("importtsv", "-Dimporttsv.columns=HBASE_ROW_KEY,d:n", warehouse.resolve("raw"), tsv)
        .result();
  }

  @Test
  void aScriptReadsTablesMappedCellsAndParquet() {
    String script =
        """
        CREATE TEMPORARY VIEW p AS SELECT * FROM parquet.`%s`; -- a comment; with a semicolon
        SELECT id, t.n, ';${x}' AS s FROM t JOIN p USING (id) ORDER BY id DESC;
        SELECT n + 1 AS n FROM cairn.`%s`;
        """
            .formatted(warehouse.resolve("parquet"), warehouse.resolve("raw"));
    String mapping = "id STRING :key, n INT d:n#s";

    assertThat(
            cairn("sql", script, "--warehouse", warehouse, "--mapping", mapping, "--format", "csv")
                .lines())
        .containsExactly("id,n,s", "c,3,;${x}", "b,,;${x}", "a,1,;${x}", "", "n", "13");
    assertThat(Path.of("spark-warehouse")).doesNotExist();
  }

  @Test
  void sparksTypesArePrintedAsCairnsAre() {
    String query =
        "SELECT 1.50 d, X'00' b, TIMESTAMP '2024-03-10 02:30:00' t, DATE '2024-03-10' day,"
            + " array(1, NULL) a, map('k', named_struct('f', 0.5D)) m";

    assertThat(cairn("sql", query, "--format", "jsonl").result().replace('"', '\''))
        .isEqualTo(
            "{'d':'1.50','b':'\\\\x00','t':'2024-03-10T02:30:00Z','day':'2024-03-10',"
                + "'a':[1,null],'m':{'k':{'f':0.5}}}\n");
  }

  @Test
  void everyKindOfFailureIsOneClearMessage() {
    assertThat(sql("SELEC 1").error(2)).contains("SELEC");
    assertThat(sql("SELECT nn FROM t").error(1)).contains("`nn`", "`n`").hasLineCount(1);
    assertThat(sql("SELECT 1 / (n - 1) FROM t").error(1)).contains("DIVIDE_BY_ZERO");
    assertThat(sql("SELECT * FROM cairn.`./absent`").error(1)).contains("absent does not exist");
    assertThat(sql("SELECT n FROM raw").error(1)).contains("'n'", "2 bytes").hasLineCount(1);
  }

  private static Outcome sql(String query) {
    return cairn("sql", query, "--warehouse", warehouse, "--mapping", "id STRING :key, n INT d:n");
  }
}
