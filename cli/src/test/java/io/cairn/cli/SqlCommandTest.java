package io.cairn.cli;

import static io.cairn.cli.Outcome.cairn;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.InstanceOfAssertFactories.STRING;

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
  void theShellAndSparkShareTablesAndNamespaces(@TempDir Path lake) {
    Shell shell = new Shell(lake);
    shell.run("create_namespace 'raw'; create 'raw:log', 'f'; put 'raw:log', 'a', 'f:q', 'x'");
    String script =
        """
        SHOW TABLES IN raw;
        SELECT string(row) AS r, string(value) AS v FROM raw.log;
        CREATE NAMESPACE db;
        CREATE TABLE db.calls (id STRING, secs INT) TBLPROPERTIES ('key' = 'id');
        INSERT INTO db.calls VALUES ('a', 60), ('b', NULL)""";
    assertThat(cairn("sql", script, "--warehouse", lake, "--format", "csv").lines())
        .contains("raw,log,false", "a,x");

    assertThat(shell.run("list; count 'db:calls'; get 'db:calls', 'a', 'd:secs:toInt'"))
        .containsExactly(
            "TABLE",
            "db:calls",
            "raw:log",
            "2 row(s)",
            "2 row(s)",
            "COLUMN CELL",
            "d:secs 60",
            "1 row(s)");
    shell.run("put 'db:calls', 'c', 'd:secs', '1234'; alter 'db:calls', MAX_FILESIZE => 1000000");
    shell.run("snapshot 'db:calls', 's'; disable 'raw:log'");
    String change =
        "INSERT INTO db.calls VALUES ('d', 6); SELECT sum(secs) AS s FROM db.calls; DROP TABLE db.calls; SHOW NAMESPACES";
    assertThat(cairn("sql", change, "--warehouse", lake, "--format", "csv").lines())
        .containsExactly("s", "1300", "", "namespace", "db", "raw");

    assertThat(shell.run("exists 'db:calls'; restore_snapshot 's'; count 'db:calls'"))
        .containsExactly("Table db:calls does not exist", "3 row(s)");
    shell.run("disable 'db:calls'");
    assertThat(cairn("sql", "INSERT INTO db.calls VALUES ('e', 1)", "--warehouse", lake).error(1))
        .contains("is disabled");
  }

  @Test
  void aFileOfStatementsConfirmsThoseWithoutAResult(@TempDir Path lake) throws IOException {
    Path script =
        Files.writeString(
            lake.resolve("job.sql"),
            "create temp view v as select 7 n;\nSELECT n FROM v; SELECT * FROM absent");

    Outcome outcome = cairn("sql", "--file", script, "--format", "csv");

    assertThat(outcome.out()).isEqualTo("n\n7\n");
    assertThat(outcome.error(1)).startsWith("CREATE done in ").contains("absent", "--warehouse");
    assertThat(cairn("sql").error(2)).contains("SQL", "FILE");
    assertThat(cairn("sql", "SELECT 1", "-f", script).error(2)).contains("mutually exclusive");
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
  void aTableThatSqlMakesAndChangesLendsItsDefaultsToAnImport() throws IOException {
    String script =
        """
        CREATE NAMESPACE db;
        CREATE TABLE db.u TBLPROPERTIES ('key' = 'id', 'duplicates' = 'latest:n') AS TABLE t;
        DELETE FROM db.u WHERE n IS NULL;
        ALTER TABLE db.u ADD COLUMN note STRING;
        MERGE INTO db.u USING t ON u.id = t.id AND t.n = 3 WHEN MATCHED THEN UPDATE SET note = 'x';
        CALL system.export('db.u', '%s')"""
            .formatted(warehouse.resolve("u-parquet"));
    assertThat(sql(script).result()).contains("row_count");
    Path csv = Files.writeString(warehouse.resolve("more.csv"), "id,n\na,9\na,4\n");
    cairn("import", csv, warehouse.resolve("db/u")).result();

    assertThat(cairn("scan", warehouse.resolve("db/u"), "--format", "csv").lines())
        .containsExactly("id,n,note", "a,9,", "c,3,x");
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
  void nestedValuesArePrintedAsTheyWereImported() throws IOException {
    String json =
        """
        {"id":1,"a":[{"n":1,"m":{"2024-03-10":["é",null]}},null],"s":{"x":"1.50"}}
        {"id":2,"a":[],"s":{"x":null}}
        {"id":3,"a":null,"s":null}
        """;
    String schema =
        "id int, a array<struct<n:int,m:map<date,array<string>>>>, s struct<x:decimal(4,2)>";
    Path table = warehouse.resolve("nested");
    Path parquet = warehouse.resolve("nested-parquet");
    Path input = Files.writeString(warehouse.resolve("nested.jsonl"), json);
    cairn("import", input, table, "--key", "id", "--schema", schema).result();
    cairn("export", table, parquet).result();

    assertThat(cairn("scan", table, "--format", "jsonl").result()).isEqualTo(json);
    assertThat(cairn("get", table, 2, "--format", "csv").lines())
        .endsWith("2,[],\"{\"\"x\"\":null}\"");
    String script =
        "SELECT * FROM cairn.`%s`; SELECT * FROM parquet.`%s`".formatted(table, parquet);
    assertThat(cairn("sql", script, "--format", "jsonl").lines())
        .filteredOn(line -> !line.isEmpty())
        .isEqualTo((json + json).lines().toList());
  }

  @Test
  void sparkReadsAnExportAsItReadsTheTable() throws IOException {
    String schema =
        "id int, b boolean, t tinyint, sm smallint, f float, d9 decimal(9,2), d18 decimal(18,2),"
            + " d38 decimal(38,2), s string, x binary, day date, ts timestamp, none double";
    // Columns begin with a page of NULLs and go on with a dictionary, which s then outgrows.
    StringBuilder rows = new StringBuilder();
    for (int i = 0; i < 9000; i++) {
      rows.append(
          i < 4096 || i % 7 == 0
              ? i + ",".repeat(12)
              : "%1$d,true,-7,%1$d,%2$d.5,-%2$d.25,%1$d,-%2$d,%3$s,x%2$d,1500-03-01,1969-12-31T23:59:59.%1$dZ,"
                  .formatted(i, i % 50, i < 8192 ? "é" : "y".repeat(2000) + i));
      rows.append('\n');
    }
    Path csv = Files.writeString(warehouse.resolve("types.csv"), rows);
    Path table = warehouse.resolve("types");
    Path parquet = warehouse.resolve("types-parquet");
    cairn("import", csv, table, "--no-header", "--schema", schema, "--key", "id").result();
    cairn("export", table, parquet).result();
    String digest = "SELECT count(*), sum(hash(*)) FROM %s.`%s`";

    assertThat(
            cairn(
                    "sql",
                    digest.formatted("cairn", table)
                        + " UNION "
                        + digest.formatted("parquet", parquet),
                    "--format",
                    "csv")
                .lines())
        .hasSize(2)
        .last(STRING)
        .startsWith("9000,");
  }

  @Test
  void aClosedPipeIsAFailureIfItCutsAScriptShort() {
    assertThat(Outcome.failingOutput("Broken pipe", "", "sql", "VALUES 1; VALUES 2").error(1))
        .contains("the later statements were not run");
  }

  @Test
  void aPlanKeepsItsLines() {
    assertThat(sql("EXPLAIN SELECT * FROM t WHERE id = 'a'").lines())
        .contains("== Physical Plan ==")
        .anyMatch(line -> line.contains("BatchScan"));
  }

  @Test
  void everyKindOfFailureIsOneClearMessage() {
    assertThat(sql("SELEC 1").error(2)).contains("SELEC");
    assertThat(sql("SELECT nn FROM t").error(1)).contains("`nn`", "`n`").hasLineCount(1);
    assertThat(sql("SELECT 1 / (n - 1) FROM t").error(1)).contains("DIVIDE_BY_ZERO");
    assertThat(sql("SELECT * FROM cairn.`./absent`").error(1)).contains("absent does not exist");
    assertThat(sql("SELECT * FROM parquet.`" + warehouse.resolve("in.csv") + "`").error(1))
        .contains("in.csv is not a Parquet file");
    assertThat(sql("SELECT n FROM raw").error(1)).contains("'n'", "2 bytes").hasLineCount(1);
  }

  private static Outcome sql(String query) {
    return cairn("sql", query, "--warehouse", warehouse, "--mapping", "id STRING :key, n INT d:n");
  }
}
