package io.cairn.plan;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.Cairn;
import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteString;
import io.cairn.cell.Cell;
import io.cairn.cell.CellCursor;
import io.cairn.cell.CellType;
import io.cairn.cell.KeyRange;
import io.cairn.cell.KeyRanges;
import io.cairn.hfile.BlockEncoding;
import io.cairn.hfile.CellExtra;
import io.cairn.hfile.HFileOptions;
import io.cairn.hfile.HFileWriter;
import io.cairn.scan.Tags;
import io.cairn.scan.TimeRange;
import io.cairn.schema.ColumnBatch;
import io.cairn.schema.Mappings;
import io.cairn.schema.Schema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Batches, which take regular rows in runs, must equal cells, which are read one by one. */
class RegularRowsTest {
  private static final Configuration CONF = new Configuration();
  private static final List<String> MAPPED =
      List.of("a", "ab", "abcdefgh", "abcdefghi", "abcdefghijklmnopqrs", "b", "c".repeat(130));
  private static final Schema SCHEMA =
      Mappings.parse(
          MAPPED.stream()
              .map(name -> name + " STRING d:" + name)
              .collect(Collectors.joining(", ", "k STRING :key, ", "")));

  @ParameterizedTest
  @EnumSource(BlockEncoding.class)
  void batchesEqualCells(BlockEncoding encoding, @TempDir Path root) throws IOException {
    for (int seed = 0; seed < 60; seed++) {
      Random random = new Random(seed);
      Path folder = root.resolve("seed" + seed);
      for (int file = 0, files = 1 + random.nextInt(3); file < files; file++) {
        Path family =
            Files.createDirectories(folder.resolve(random.nextInt(6) == 0 && file > 0 ? "e" : "d"));
        write(family.resolve("f" + file), encoding, file == 0 ? 0.9 : 0.1, random);
      }
      Source source = Cairn.source(folder.toString(), CONF);
      ScanSpec spec = ScanSpec.all();
      if (random.nextInt(3) == 0) {
        spec = spec.withTimes(TimeRange.halfOpen(1000, 1001));
      }
      if (random.nextInt(3) == 0) {
        spec = spec.withKeys(KeyRanges.of(range("1100", "1180"), range("1182", "1333")));
      }
      assertThat(fromBatches(source, spec, 1 + random.nextInt(200)))
          .as("seed %s", seed)
          .isNotEmpty()
          .isEqualTo(fromCells(source, spec));
    }
  }

  private static KeyRange range(String start, String stop) {
    return new KeyRange(ByteString.utf8(start), ByteString.utf8(stop));
  }

  /** Mostly regular rows, and now and then each thing that makes a row irregular. */
  private static void write(Path path, BlockEncoding encoding, double density, Random random)
      throws IOException {
    Set<CellExtra> extras = EnumSet.allOf(CellExtra.class);
    extras.removeIf(extra -> random.nextBoolean());
    HFileOptions options =
        HFileOptions.DEFAULT.withEncoding(encoding).withBlockSize(1 << random.nextInt(8, 17));
    Set<String> qualifiers = new TreeSet<>(MAPPED);
    qualifiers.addAll(List.of("", "aa", "abcdefghj", "z"));
    Cell cell = new Cell();
    cell.family().set(ByteString.utf8(path.getParent().getFileName().toString()).view());
    try (HFileWriter writer = new HFileWriter(Files.newOutputStream(path), options, extras)) {
      for (int row = 1000; row < 1400; row++) {
        if (random.nextDouble() > density) {
          continue;
        }
        cell.row()
            .set(ByteString.utf8(row + "x".repeat(row % 7 == 0 ? random.nextInt(300) : 0)).view());
        for (String qualifier : qualifiers) {
          int cells = random.nextInt(100) < (MAPPED.contains(qualifier) ? 80 : 1) ? 1 : 0;
          cells += random.nextInt(150) == 0 ? 1 : 0;
          for (int version = 0; version < cells; version++) {
            cell.qualifier().set(ByteString.utf8(qualifier).view());
            cell.setTimestamp(version > 0 ? 7 : random.nextInt(60) == 0 ? 1 << 20 : 1000);
            boolean marker = random.nextInt(qualifier.isEmpty() ? 2 : 150) == 0;
            cell.setType(
                !marker
                    ? CellType.PUT
                    : qualifier.isEmpty() ? CellType.DELETE_FAMILY : CellType.DELETE_COLUMN);
            cell.setSequence(random.nextLong(1L << random.nextInt(1, 40)));
            int length =
                random.nextInt(500) == 0
                    ? 17_000
                    : random.nextInt(20) == 0 ? 200 : random.nextInt(3);
            cell.value().set(ByteString.utf8(("" + random.nextInt(2)).repeat(length)).view());
            ByteBuilder tags = new ByteBuilder();
            if (extras.contains(CellExtra.TAGS) && random.nextInt(150) == 0) {
              Tags.putTtl(tags, 1);
            }
            cell.tags().set(tags.view());
            writer.append(cell, true);
          }
        }
      }
      writer.finish();
    }
  }

  private static List<List<Object>> fromBatches(Source source, ScanSpec spec, int batchRows)
      throws IOException {
    List<List<Object>> rows = new ArrayList<>();
    try (BatchReader reader =
        ScanPlan.of(source, spec, Projection.of(SCHEMA)).whole().openBatches(CONF)) {
      while (reader.next(batchRows)) {
        ColumnBatch batch = reader.batch();
        for (int row = 0; row < batch.size(); row++) {
          Object[] values = new Object[SCHEMA.size()];
          for (int column = 0; column < values.length; column++) {
            values[column] = batch.vector(column).getObject(row);
          }
          rows.add(Arrays.asList(values));
        }
      }
    }
    return rows;
  }

  private static List<List<Object>> fromCells(Source source, ScanSpec spec) throws IOException {
    List<List<Object>> rows = new ArrayList<>();
    try (CellCursor cells = ScanPlan.of(source, spec).whole().openCells(CONF)) {
      while (cells.next()) {
        Cell cell = cells.cell();
        if (cells.startsRow()) {
          rows.add(Arrays.asList(new Object[SCHEMA.size()]));
          rows.get(rows.size() - 1).set(0, cell.row().toUtf8());
        }
        int column = MAPPED.indexOf(cell.qualifier().toUtf8());
        if (column >= 0 && cell.family().toUtf8().equals("d")) {
          rows.get(rows.size() - 1).set(1 + column, cell.value().toUtf8());
        }
      }
    }
    return rows;
  }
}
