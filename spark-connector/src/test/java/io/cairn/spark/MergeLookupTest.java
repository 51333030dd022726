package io.cairn.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A MERGE of a small source looks its keys up. */
class MergeLookupTest {
  private static final String UPDATE = " WHEN MATCHED THEN UPDATE SET v = s.v";
  private static final String INSERT = " WHEN NOT MATCHED THEN INSERT *";

  private Lake lake;

  @BeforeEach
  void create(@TempDir Path folder) {
    lake = new Lake(folder);
    lake.spark.conf().set("spark.sql.autoBroadcastJoinThreshold", -1);
    lake.sql(
        "CREATE TABLE t (k BIGINT, v STRING) TBLPROPERTIES ('key' = 'k', 'splits' = '50')",
        "INSERT INTO t SELECT id, 'old' FROM range(100)");
  }

  private static String merge(String source, String clauses) {
    return "MERGE INTO t USING (%s) s ON t.k = s.k%s".formatted(source, clauses);
  }

  private boolean looksUp(String statement) {
    return lake.sql("EXPLAIN " + statement).get(0).contains("CairnLookupJoin");
  }

  @Test
  void everyFormThatNeedsOnlyTheSourcesKeysLooksThemUp() {
    String source = "SELECT id * 49 k, 'new' v FROM range(1, 4)";
    for (String clauses : List.of(UPDATE, INSERT, " WHEN MATCHED THEN DELETE", UPDATE + INSERT)) {
      assertThat(looksUp(merge(source, clauses))).as(clauses).isTrue();
    }
    assertThat(lake.sql(merge(source, UPDATE + INSERT), "SELECT k FROM t WHERE v = 'new'"))
        .containsExactly("49", "98", "147");
  }

  @Test
  void aLargeSourceAndOtherJoinsAreLeftToSpark() {
    String few = "SELECT 1L k, 'new' v";
    assertThat(looksUp(merge("SELECT id k, 'new' v FROM range(10000000)", UPDATE))).isFalse();
    assertThat(looksUp(merge(few, UPDATE + " WHEN NOT MATCHED BY SOURCE THEN DELETE"))).isFalse();
    assertThat(looksUp("SELECT * FROM t JOIN (SELECT id k FROM range(3)) USING (k)")).isFalse();
  }

  @Test
  void aRowThatIsMatchedTwiceIsRefusedWhereverItsMatchesCome() {
    // Each row fills a batch of lookups, and comes from a task of its own.
    String twice = "SELECT 7 + id DIV 2 k, repeat('x', int(id) + 5000000) v FROM range(1, 4, 1, 3)";
    assertThat(looksUp(merge(twice, UPDATE))).isTrue();
    lake.refuses(merge(twice, UPDATE), "MERGE_CARDINALITY_VIOLATION");
    // A hot key, whose rows a plain lookup join would share among tasks.
    String hot = "SELECT 7 + id DIV 99999 k, string(id) v FROM range(0, 60000, 1, 2)";
    lake.refuses(
        merge(hot, " AND s.v IN ('0', '59999')" + UPDATE + INSERT), "MERGE_CARDINALITY_VIOLATION");

    lake.sql(merge(twice.replace("DIV 2", ""), UPDATE));
    assertThat(lake.sql("SELECT k FROM t WHERE v <> 'old'")).containsExactly("8", "9", "10");
  }
}
