package io.cairn.plan;

import static io.cairn.table.TestTable.CONF;
import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.cell.ByteString;
import io.cairn.schema.Condition;
import io.cairn.schema.Mappings;
import io.cairn.schema.Schema;
import io.cairn.table.Family;
import io.cairn.table.TableDescriptor;
import io.cairn.table.TestTable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FilteredReadTest {
  private static final TableDescriptor FAMILIES =
      new TableDescriptor(null, List.of(Family.named("d"), Family.named("e"), Family.named("f")));

  /** The long qualifiers share their first eight bytes. */
  private static final Schema SCHEMA =
      Mappings.parse(
          "k STRING :key, a INT d:a#s, b STRING d:b, c INT e:qualifier1#s, d STRING e:qualifier2,"
              + " e INT e:z#s, f INT f:a#s, rest MAP<STRING,STRING> d:");

  @TempDir Path folder;

  @Test
  void aFilterOnAnyColumnsKeepsTheRowsThatAFullReadWouldPass() throws IOException {
    TestTable table = new TestTable(folder);
    Random random = new Random(1);
    for (int time = 1; time <= 3; time++) {
      table.append(
          FAMILIES,
          table.file(cells(random, time, "d:a", "d:b", "d:other")),
          table.file(cells(random, time, "e:qualifier1", "e:qualifier2", "e:z")),
          table.file(cells(random, time, "f:a")));
    }
    Source source = table.source();
    List<String> all = Batches.rows(source, Projection.of(SCHEMA));
    for (int first = 0; first < 7; first++) {
      for (int second = 0; second < 7; second++) {
        Condition either = new Condition.Or(List.of(isOne(first), new Condition.IsNull(second)));
        assertThat(read(source, either))
            .isEqualTo(all.stream().filter(endsIn(first, "1").or(endsIn(second, "null"))).toList());
      }
      assertThat(read(source, isOne(first)))
          .isNotEmpty()
          .isEqualTo(all.stream().filter(endsIn(first, "1")).toList());
    }
  }

  @Test
  void droppedRowsDoNotPileUpInABatch() throws IOException {
    TestTable table = new TestTable(folder);
    StringBuilder cells = new StringBuilder();
    for (int row = 1000; row < 2000; row++) {
      cells.append("r%d/d:b@1=%s ".formatted(row, "x".repeat(2000)));
    }
    table.append(FAMILIES, table.file(cells + "s/d:b@1=1"));
    ScanPlan plan = ScanPlan.of(table.source(), ScanSpec.all(), Projection.of(SCHEMA), isOne(2));
    try (BatchReader reader = plan.whole().openBatches(CONF)) {
      assertThat(reader.next()).isTrue();
      assertThat(reader.batch().vector(0).getObject(0)).isEqualTo("s");
      assertThat(reader.batch().vector(2).dataLength()).isLessThan(300_000);
      assertThat(reader.next()).isFalse();
    }
  }

  private static String cells(Random random, int time, String... columns) {
    StringBuilder cells = new StringBuilder();
    for (int row = 100; row < 300; row++) {
      for (String column : columns) {
        if (random.nextInt(4) == 0) {
          cells.append(" r%d/%s@%d=%d".formatted(row, column, time, random.nextInt(3)));
        }
      }
    }
    return cells.toString().strip();
  }

  private static Condition isOne(int column) {
    return SCHEMA.column(column).type().width() == 0
        ? new Condition.EndsWith(column, ByteString.utf8("1"))
        : new Condition.In(column, List.of(1));
  }

  private static Predicate<String> endsIn(int column, String text) {
    return row -> row.split(" ")[column].endsWith(text);
  }

  private static List<String> read(Source source, Condition filter) throws IOException {
    return Batches.rows(
        ScanPlan.of(source, ScanSpec.all(), Projection.of(SCHEMA), filter).regionSplits());
  }
}
