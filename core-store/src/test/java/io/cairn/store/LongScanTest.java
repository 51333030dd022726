package io.cairn.store;

import static io.cairn.store.Tables.count;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairn.Cairn;
import io.cairn.Table;
import io.cairn.TypedTable;
import io.cairn.api.Rows;
import io.cairn.api.TypedRow;
import io.cairn.api.TypedScan;
import io.cairn.api.Where;
import io.cairn.cell.ByteString;
import io.cairn.error.CairnException;
import io.cairn.schema.Schema;
import io.cairn.table.TableDescriptor;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A reversed scan never leaves the cache, so it shows what a long forward one must return. */
class LongScanTest {
  private static final int ROWS = 3000;
  private static final int BLOB_BYTES = 5000;
  private static final Schema SCHEMA =
      Schema.parse("id int, n int, blob binary, tags array<string> family cold", "id");

  private final Random random = new Random(7);
  private Table table;
  private TypedTable rows;

  @BeforeEach
  void fill(@TempDir Path folder) throws IOException {
    String path = folder.resolve("t").toString();
    Cairn.create(path, TableDescriptor.of(SCHEMA));
    table = Tables.open(path, Tables.quick().withMemory(new StoreMemory(64 << 20, 0)));
    rows = table.typed();
    for (int id = 0; id < ROWS; id++) {
      byte[] blob = new byte[BLOB_BYTES];
      random.nextBytes(blob);
      rows.put(Map.of("id", id, "n", id % 10, "blob", ByteString.wrap(blob)));
    }
    table.flush();
    change(ROWS + 100);
    table.flush();
  }

  @AfterEach
  void close() throws IOException {
    table.close();
  }

  /** Deletes, NULLs, rows with only a key, and rows that only the second family has. */
  private void change(int below) throws IOException {
    for (int i = 0; i < 400; i++) {
      Map<String, Object> row = new HashMap<>(Map.of("id", random.nextInt(below)));
      switch (random.nextInt(4)) {
        case 0 -> rows.delete(row.remove("id"));
        case 1 -> row.put("n", null);
        case 2 -> row.put("tags", List.of("t" + i));
        default -> {}
      }
      if (!row.isEmpty()) {
        rows.put(row);
      }
    }
  }

  private List<TypedRow> backwards(TypedScan scan) throws IOException {
    List<TypedRow> found = new ArrayList<>(rows.scan(scan.reversed()).stream().toList());
    Collections.reverse(found);
    return found;
  }

  /** Tells whether most of the blocks went past the cache. */
  private boolean checkForwards(TypedScan scan) throws IOException {
    long before = count(table, Counter.CACHE_MISSES);
    List<TypedRow> expected = backwards(scan);
    long between = count(table, Counter.CACHE_MISSES);
    assertThat(expected).isNotEmpty();
    assertThat(rows.scan(scan).stream().toList()).isEqualTo(expected);
    return count(table, Counter.CACHE_MISSES) - between < (between - before) / 2;
  }

  @Test
  void itReturnsTheSameRowsFromTheFiles() throws IOException {
    for (Where where :
        List.of(Where.ALWAYS, Where.greater("n", 6), Where.isNull("n"), Where.greater("id", 99))) {
      assertThat(checkForwards(TypedScan.where(where))).isTrue();
      assertThat(checkForwards(TypedScan.where(where).select("tags", "id"))).isTrue();
    }
    List<TypedRow> all = backwards(TypedScan.ALL);
    assertThat(rows.scan(TypedScan.ALL.limit(1234)).stream()).isEqualTo(all.subList(0, 1234));
    assertThat(rows.count(Where.ALWAYS)).isEqualTo(all.size());
  }

  @Test
  void itStaysInTheCacheUntilItHasPassedTheUnflushedRows() throws IOException {
    change(ROWS / 4);
    assertThat(checkForwards(TypedScan.ALL)).isTrue();
    change(ROWS);
    assertThat(checkForwards(TypedScan.ALL)).isFalse();
  }

  @Test
  void itShowsTheTableAsItWasWhenItBegan() throws IOException {
    List<TypedRow> before = backwards(TypedScan.ALL);
    try (Rows<TypedRow> scan = rows.scan(TypedScan.ALL)) {
      change(ROWS);
      table.flush();
      table.majorCompact();
      assertThat(scan.stream()).isEqualTo(before);
    }
  }

  @Test
  void itEndsWithItsTable() throws IOException {
    try (Rows<TypedRow> scan = rows.scan(TypedScan.ALL)) {
      for (int i = 0; i < ROWS / 2; i++) {
        assertThat(scan.next()).isNotNull();
      }
      table.close();
      assertThatThrownBy(scan::next).isInstanceOf(CairnException.class);
    }
  }
}
