package io.cairn.it;

import static io.cairn.it.Outcome.cairn;
import static java.util.Objects.requireNonNullElse;
import static org.apache.hadoop.hbase.util.Bytes.toBytes;
import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.Cairn;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.hadoop.hbase.KeyValue;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Delete;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.util.Bytes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** With {@code --delete-markers}, files that are loaded over older data leave the source's rows. */
@ExtendWith(SharedHBase.class)
final class DeleteMarkersIT {
  private static final byte[] FAMILY = toBytes("d");
  private static final String MAPPING = "k STRING :key, a STRING d:a, b STRING d:b";
  private static final int KEYS = 30;

  private final MiniHBase hbase;
  private final Path scratch;
  private final TableName target;
  private int folders;

  DeleteMarkersIT(MiniHBase hbase, @TempDir Path scratch, TestInfo test) throws IOException {
    this.hbase = hbase;
    this.scratch = scratch;
    this.target = hbase.create("markers" + Integer.toHexString(test.getDisplayName().hashCode()));
  }

  @Test
  void importedNullsClearTheirColumns() throws IOException {
    load("import", csv("k,a,b\n1,x,y\n2,x,y\n3,x,y\n"), "--mapping", MAPPING, "--timestamp", 1);
    Path update = csv("k,a,b,t\n1,,new,5\n2,,,5\n3,old,old,4\n3,,new,6\n");
    List<Object> flags = List.of("--mapping", MAPPING, "--timestamp-column", "t");

    assertThat(
            cairn(
                    "import",
                    update,
                    scratch.resolve("no"),
                    "--format=hfiles",
                    flags,
                    "--nulls=clear")
                .error())
        .contains("only with delete-markers");
    load("import", update, flags, "--delete-markers");

    assertThat(rowsOf(target)).containsExactly("1,,new", "3,,new");
  }

  @ParameterizedTest(name = "mapped: {0}")
  @ValueSource(booleans = {false, true})
  void exportsKeepHBaseEqualToATable(boolean mapped) throws IOException {
    Random random = new Random(1);
    Path table = scratch.resolve("table");
    for (int round = 0; round < 3; round++) {
      importRandomRows(table, random);
      try (io.cairn.Table open = Cairn.open(table.toString())) {
        for (int i = 0; i < 5; i++) {
          open.typed().delete("k" + random.nextInt(KEYS));
          Map<String, String> row =
              new HashMap<>(Map.of("k", "k" + random.nextInt(KEYS), "b", "put" + i));
          row.put("a", null);
          open.typed().put(row);
        }
        load(
            "export",
            table,
            "--delete-markers",
            mapped ? List.of("--mapping", MAPPING) : List.of());
      }
      List<String> rows = cairn("scan", table, "--format", "csv").lines();
      assertThat(rowsOf(target)).hasSizeLessThan(KEYS).isEqualTo(rows.subList(1, rows.size()));
    }
  }

  @Test
  void nullSparesALaterValueWithItsTimestamp() throws IOException {
    Path table = scratch.resolve("table");
    List<String> flags = List.of("--key", "k", "--schema", "k string, a string, b string");
    cairn("import", csv("k,a,b\n1,x,y\n2,x,y\n"), table, flags, "--timestamp", 5).assertSuccess();
    load("export", table);
    cairn("import", csv("k,a,b\n1,,z\n2,,z\n"), table, "--timestamp", 5).assertSuccess();
    cairn("import", csv("k,a,b\n2,back,z\n"), table, "--timestamp", 5).assertSuccess();

    load("export", table, "--delete-markers");

    assertThat(rowsOf(target)).containsExactly("1,,z", "2,back,z");
  }

  @Test
  void exportOfASnapshotCarriesItsMarkers() throws IOException {
    TableName source = hbase.create(target + "source");
    try (Table client = hbase.table(source)) {
      for (String row : List.of("1", "2", "3", "4", "5")) {
        client.put(
            new Put(toBytes(row), 5)
                .addColumn(FAMILY, toBytes("a"), toBytes("x"))
                .addColumn(FAMILY, toBytes("b"), 6, toBytes("y")));
      }
      load("export", hbase.snapshot(source, "before-deletes"));
      client.delete(new Delete(toBytes("1")));
      client.delete(new Delete(toBytes("2")).addColumns(FAMILY, toBytes("a")));
      client.delete(new Delete(toBytes("3")).addColumn(FAMILY, toBytes("b"), 6));
      client.delete(new Delete(toBytes("4")).addFamilyVersion(FAMILY, 5));
    }

    load("export", hbase.snapshot(source, "after-deletes"), "--delete-markers");

    assertThat(rowsOf(target)).hasSize(4).isEqualTo(rowsOf(source));
  }

  private void importRandomRows(Path table, Random random) throws IOException {
    StringBuilder rows = new StringBuilder("k,a,b\n");
    for (int key = 0; key < KEYS; key += 1 + random.nextInt(2)) {
      rows.append(
          "k%d,%s,v%d\n".formatted(key, random.nextBoolean() ? "" : "v" + key, random.nextInt(99)));
    }
    cairn("import", csv(rows.toString()), table, "--key=k", "--schema=k string, a string, b string")
        .assertSuccess();
  }

  private Path csv(String text) throws IOException {
    return Files.writeString(scratch.resolve(folders++ + ".csv"), text);
  }

  /** Has a command write files, and loads them into the target. */
  private void load(String command, Path from, Object... flags) throws IOException {
    Path out = scratch.resolve("out" + folders++);
    List<Object> words =
        new ArrayList<>(List.of(command, from, out, "--format=hfiles", "--regions=1"));
    words.addAll(List.of(flags));
    cairn(words.toArray()).assertSuccess();
    for (Path file : HBaseFiles.list(out)) {
      assertThat(HBaseFiles.read(file))
          .doesNotHaveDuplicates()
          .allMatch(
              cell ->
                  cell.getTypeByte() == KeyValue.Type.Put.getCode() || cell.getValueLength() == 0);
    }
    HBaseFiles.loadWhole(hbase, target, out);
  }

  private List<String> rowsOf(TableName table) throws IOException {
    List<String> rows = new ArrayList<>();
    try (Table client = hbase.table(table)) {
      for (Result row : client.getScanner(new Scan())) {
        rows.add(String.join(",", Bytes.toString(row.getRow()), text(row, "a"), text(row, "b")));
      }
    }
    return rows;
  }

  private static String text(Result row, String qualifier) {
    return requireNonNullElse(Bytes.toString(row.getValue(FAMILY, toBytes(qualifier))), "");
  }
}
