package io.cairn.spark;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.Cairn;
import io.cairn.Table;
import io.cairn.cell.KeyRanges;
import io.cairn.spark.Lake.Count;
import io.cairn.upkeep.Occasion;
import io.cairn.upkeep.Upkeep;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** When {@code count(*)} may trust what statements have recorded. */
class CountTest {
  private Lake lake;

  @BeforeEach
  void create(@TempDir Path folder) {
    lake = new Lake(folder);
    lake.sql(
        "CREATE TABLE t TBLPROPERTIES ('key' = 'k', 'family' = 'b=e', 'splits' = '50') AS"
            + " SELECT id AS k, id AS a, id AS b FROM range(100)");
  }

  @Test
  void statementsKeepTheCountThroughCompactions() throws IOException {
    lake.sql("DELETE FROM t WHERE k % 10 = 0");
    assertThat(lake.count("t")).isEqualTo(new Count(90, 0));
    // 1 lands on 2, which exists; 9 on 10, which was deleted; and 48 and 49 move along.
    lake.sql("UPDATE t SET k = k + 1 WHERE k IN (1, 9, 48, 49)");
    assertThat(lake.count("t")).isEqualTo(new Count(89, 0));
    // No row matches, yet 3 and 77 exist.
    lake.sql(
        """
        MERGE INTO t USING (SELECT * FROM VALUES (3), (20), (77), (500) s(k)) s ON t.a = -s.k
        WHEN MATCHED THEN DELETE WHEN NOT MATCHED THEN INSERT (k, a, b) VALUES (s.k, 0, 0)""");
    assertThat(lake.count("t")).isEqualTo(new Count(91, 0));

    int files = lake.log("t").latest().slices().size();
    Upkeep.of(lake.log("t"), new Configuration())
        .with(Map.of("compaction-min-files", "2", "compaction-max-files", "2"))
        .runDue(KeyRanges.ALL, Occasion.FLUSH);
    assertThat(lake.log("t").latest().slices()).hasSizeLessThan(files);
    assertThat(lake.count("t")).isEqualTo(new Count(91, 0));
    assertThat(lake.sql("SELECT count(*) FROM t")).containsExactly("91");
  }

  @Test
  void aBlindWriteCostsOnlyItsRegionItsCount() throws IOException {
    lake.sql("INSERT INTO t VALUES (1, 1, 1), (-1, 1, 1)", "DELETE FROM t WHERE k IN (2, 60)");
    assertThat(lake.count("t")).isEqualTo(new Count(99, 50));
  }

  @Test
  void unflushedRowsAreNotCountedTwice() throws IOException {
    try (Table embedded = Cairn.open(lake.path("t"))) {
      embedded.typed().put(Map.of("k", 200L, "a", 1L));
      lake.sql("DELETE FROM t WHERE k IN (60, 200)");
    }
    assertThat(lake.count("t")).isEqualTo(new Count(99, 49));
  }

  @Test
  void aTtlWipesWhatWasRecorded() throws IOException {
    lake.sql("DELETE FROM t WHERE k = 1", "ALTER TABLE t SET TBLPROPERTIES ('ttl' = '100000')");
    lake.sql("DELETE FROM t WHERE k = 60");
    assertThat(lake.log("t").latest().slices()).allMatch(slice -> slice.gain() == null);
  }

  @Test
  void aTimeRangeIsRead() throws IOException {
    long loaded = lake.log("t").latest().lastStamp();
    lake.sql("UPDATE t SET a = 0 WHERE k < 3");
    assertThat(lake.spark.read().option("minStamp", loaded + 1).table("t").count()).isEqualTo(3);
  }
}
