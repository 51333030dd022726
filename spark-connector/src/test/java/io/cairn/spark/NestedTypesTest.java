package io.cairn.spark;

import static io.cairn.spark.TestSpark.SPARK;
import static io.cairn.spark.TestSpark.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairn.spark.engine.SparkTypes;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NestedTypesTest {
  @TempDir Path folder;

  @Test
  void nestedValuesWithNullsAtEveryLevelAreReadBack() throws IOException {
    Dataset<Row> written =
        SPARK.sql(
            """
            SELECT int(id) AS k,
              if(id % 5 = 0, NULL, transform(array_repeat(id, int(id % 4)), (n, i) -> nullif(n + i, 7))) AS a,
              if(id % 7 = 0, NULL, named_struct(
                'at', timestamp_micros(id - 9), 'x.y', if(id % 2 = 0, NULL, named_struct('s', 'é' || id)),
                'big', id * 12345678901234567890.1, 'raw', binary(string(id)))) AS s,
              if(id % 3 = 0, map(), map(
                array(id), array(named_struct('f', float('NaN'), 'm', map('k', 1.5, '', NULL)), NULL),
                array(), NULL)) AS m
            FROM range(5000)
            """);
    written.write().format("cairn").option("key", "k").save(folder + "/t");
    Dataset<Row> stored = TestSpark.reader().load(folder + "/t");

    for (String[] columns :
        List.of(
            new String[] {"to_json(struct(k, a, s))", "string(m)"},
            new String[] {"s.`x.y`.s", "get(a, 1)", "m[array(bigint(k))][0].m.k", "s IS NULL"})) {
      assertThat(rows(stored.selectExpr(columns))).isEqualTo(rows(written.selectExpr(columns)));
    }
    assertThat(rows(stored.where("k = 6 AND s.raw = binary('6')").select("a")))
        .isEqualTo(rows(written.where("k = 6").select("a")));
  }

  @Test
  void aMappingReadsJsonText() throws IOException {
    Dataset<Row> frame =
        TestTable.raw(folder)
            .put("r", "d:p", 1, "{\"tags\": [\"a\", null]}")
            .load("mapping", "k STRING :key, p STRUCT<n:INT, tags:ARRAY<STRING>> d:p#s");
    assertThat(rows(frame.selectExpr("string(p)"))).containsExactly("{null, [a, null]}");
  }

  @Test
  void aTypeThatCannotBeStoredIsNamed() {
    DataType type = DataType.fromDDL("array<struct<t:interval day>>");
    assertThatThrownBy(() -> SparkTypes.columnType("waits", type))
        .hasMessageContaining("cannot store column 'waits': Cairn has no type INTERVAL DAY");
  }
}
