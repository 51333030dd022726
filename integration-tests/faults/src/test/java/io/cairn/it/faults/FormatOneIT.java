package io.cairn.it.faults;

import static io.cairn.it.faults.Engines.cairn;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairn.Cairn;
import io.cairn.Table;
import io.cairn.api.TypedScan;
import io.cairn.table.TableLog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.CRC32C;
import org.apache.commons.io.FileUtils;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Every release must read the table in {@code format-1}, so its files are never changed or made
 * anew. Spark loaded it, updated it and deleted from it; it was tagged, compacted, altered, split
 * and mirrored; and an embedded writer flushed two changes, logged two more, and was killed.
 */
final class FormatOneIT {
  private static final String CALLS =
      """
      SELECT concat('13', id % 20) caller, timestamp_seconds(1700000000 + 60 * id) start, int(id) n,
        cast(id / 4 - 10 AS decimal(10,2)) charge, id % 3 = 0 roaming, concat('city ', id % 50) city,
        array(string(id), NULL) tags, concat('nöte ', id) note
      FROM range(210)
      """;
  private static final String LOADED = "SELECT *, 0.5D FROM (" + CALLS + ") WHERE n < 200";
  private static final String NEWEST =
      """
      SELECT caller, start, n, if(n = 1, NULL, charge), roaming,
        CASE n WHEN 3 THEN 'flushed' WHEN 5 THEN 'logged' ELSE city END,
        tags, if(n < 200 AND n %% 10 = 0, NULL, note)
      FROM (%s) WHERE (n >= 200 OR n %% 7 > 0) AND n NOT IN (2, 4, 6)
      """
          .formatted(CALLS);

  private String path;

  @BeforeEach
  void copy(@TempDir Path folder) throws IOException {
    FileUtils.copyDirectory(FileUtils.toFile(getClass().getResource("/format-1")), folder.toFile());
    path = folder.toString();
  }

  private List<String> sql(String query) {
    return Engines.sql(path, query);
  }

  private Dataset<Row> read(String useMirror) {
    return Engines.spark().read().format("cairn").option("useMirror", useMirror).load(path);
  }

  private static List<String> rows(Dataset<Row> frame) {
    return frame.collectAsList().stream().map(row -> row.mkString(" ")).toList();
  }

  private static String plan(Dataset<Row> frame) {
    return frame.queryExecution().executedPlan().toString();
  }

  @Test
  void itsFilesLogMirrorIndexAndHistoryAreRead() throws IOException {
    assertThat(Cairn.verify(path, Site.CONF).damage()).isEmpty();
    List<String> newest = sql(NEWEST);
    assertThat(rows(read("never"))).containsExactlyInAnyOrderElementsOf(newest);
    assertThat(plan(read("always"))).contains("Mirror: 3 of 3 parts");
    assertThat(rows(read("always"))).containsExactlyInAnyOrderElementsOf(newest);

    Dataset<Row> indexed = read("never").where("city IN ('city 5', 'flushed')").select("n");
    assertThat(plan(indexed)).contains("Indexes: city (9 of 10 files)");
    assertThat(rows(indexed)).containsExactlyInAnyOrder("3", "55", "155", "205");

    assertThat(sql("SELECT * FROM $t VERSION AS OF 'loaded'"))
        .containsExactlyInAnyOrderElementsOf(sql(LOADED));
  }

  @Test
  void aWriterRecoversItAndUpkeepKeepsItsRows() throws IOException {
    List<String> newest = sql(NEWEST);
    try (Table table = Cairn.open(path)) {
      assertThat(table.typed().scan(TypedScan.ALL)).hasSameSizeAs(newest);
      table.majorCompact();
    }
    cairn("vacuum", path, "--retention=0");
    assertThat(sql("TABLE $t")).containsExactlyInAnyOrderElementsOf(newest);
    assertThat(Cairn.verify(path, Site.CONF).damage()).isEmpty();
  }

  @Test
  void aCommitOfANewerFormatIsRefusedByEveryReaderAndWriter() throws IOException {
    TableLog log = Cairn.table(path, Site.CONF);
    Path next = Path.of(path, "_cairn/versions/%020d.json".formatted(log.latest().number() + 1));
    String body = "\"format\":2,\"future\":[]}";
    CRC32C checksum = new CRC32C();
    checksum.update(body.getBytes(UTF_8));
    Files.writeString(next, "{\"crc32c\":\"%08x\",\n%s".formatted(checksum.getValue(), body));

    for (ThrowingCallable use :
        List.<ThrowingCallable>of(
            () -> cairn("scan", path),
            () -> cairn("compact", path, "--major"),
            () -> cairn("vacuum", path, "--retention=0"),
            () -> sql("TABLE $t"),
            () -> Cairn.open(path),
            () -> Cairn.openReadOnly(path))) {
      assertThatThrownBy(use).hasMessageContainingAll(next.toString(), "format 2", "newer Cairn");
    }
  }
}
