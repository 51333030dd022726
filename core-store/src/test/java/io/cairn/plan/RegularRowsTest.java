package io.cairn.plan;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteString;
import io.cairn.cell.Cell;
import io.cairn.cell.CellCursor;
import io.cairn.cell.CellType;
import io.cairn.cell.KeyRange;
import io.cairn.cell.KeyRanges;
import io.cairn.cell.RowRun;
import io.cairn.fs.FileSystems;
import io.cairn.fs.PositionedInput;
import io.cairn.hfile.BlockEncoding;
import io.cairn.hfile.CellExtra;
import io.cairn.hfile.HFileOptions;
import io.cairn.hfile.HFileReader;
import io.cairn.hfile.HFileWriter;
import io.cairn.scan.Layer;
import io.cairn.scan.MergingScanner;
import io.cairn.scan.MobFiles;
import io.cairn.scan.Precedence;
import io.cairn.scan.ReadRules;
import io.cairn.scan.Retention;
import io.cairn.scan.Retention.KeepDeleted;
import io.cairn.scan.ScanInput;
import io.cairn.scan.Tags;
import io.cairn.scan.TimeRange;
import io.cairn.schema.ColumnBatch;
import io.cairn.schema.Condition;
import io.cairn.schema.Mappings;
import io.cairn.schema.Schema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Batches, which merge regular rows whole, must equal cells, which are merged one by one. */
class RegularRowsTest {
  private static final Configuration CONF = new Configuration();
  private static final int SEEDS = Integer.getInteger("seeds", 60);
  private static final int FIRST_SEED = Integer.getInteger("seeds.first", 0);
  private static final long NOW = 5000;
  private static final List<ByteString> FAMILIES =
      List.of(ByteString.utf8("d"), ByteString.utf8("e"));
  private static final List<String> MAPPED =
      List.of("a", "ab", "abcdefgh", "abcdefghi", "abcdefghijklmnopqrs", "b", "c".repeat(130));
  private static final List<String> UNMAPPED = List.of("", "aa", "abcdefghj", "z");

  /** The second family is sparse: it has many more columns, in which no file has a cell. */
  private static final List<String> ADDRESSES =
      Stream.concat(
              FAMILIES.stream().flatMap(family -> MAPPED.stream().map(name -> family + ":" + name)),
              IntStream.range(0, 30).mapToObj(i -> "e:" + "abcdefg".substring(0, i % 7) + i))
          .toList();

  private static final Schema SCHEMA =
      Mappings.parse(
          ADDRESSES.stream()
              .map(address -> address.replace(':', '_') + " STRING " + address)
              .collect(Collectors.joining(", ", "k STRING :key, ", "")));

  /**
   * How a file's rows look.
   *
   * @param oddness one in this many cells is of each kind that makes a row irregular
   */
  private record Shape(double rows, double mapped, double unmapped, int oddness, String keyEnd) {}

  @TempDir private Path root;
  private int fileCount;
  private long cellsReadAlone;

  @ParameterizedTest
  @EnumSource(BlockEncoding.class)
  void batchesEqualCells(BlockEncoding encoding) throws IOException {
    for (int seed = FIRST_SEED; seed < FIRST_SEED + SEEDS; seed++) {
      Random random = new Random(seed * 31L + encoding.name().hashCode());
      KeyRanges keys =
          random.nextInt(4) == 0
              ? KeyRanges.of(range("1100", "1180"), range("1182", "1333"))
              : KeyRanges.ALL;
      String keyEnd = random.nextBoolean() ? "" : "-suffix";
      List<MergingScanner.Store> stores = new ArrayList<>();
      for (ByteString family : FAMILIES) {
        List<ScanInput> files = new ArrayList<>();
        for (int i = stores.isEmpty() ? random.nextInt(1, 5) : random.nextInt(3); i > 0; i--) {
          Shape shape =
              new Shape(
                  pick(random, 0.1, 0.5, 0.9),
                  pick(random, 0.2, 0.8, 1.0),
                  pick(random, 0.0, 0.01, 0.7),
                  pick(random, 40, 400, 4000),
                  keyEnd);
          files.add(input(write(family, encoding, shape, random), layer(random), keys));
        }
        stores.add(new MergingScanner.Store(rules(random), files));
      }
      List<List<Object>> expected = fromCells(stores);
      assertThat(fromBatches(stores, Condition.Constant.TRUE, random.nextInt(1, 500)))
          .as("seed %s", seed)
          .isEqualTo(expected);
      Condition filter = new Condition.StartsWith(2, ByteString.utf8("1"));
      assertThat(fromBatches(stores, filter, random.nextInt(1, 500)))
          .as("seed %s, filtered", seed)
          .isEqualTo(expected.stream().filter(row -> ("" + row.get(2)).startsWith("1")).toList());
    }
  }

  @ParameterizedTest
  @EnumSource(BlockEncoding.class)
  void sharedRowsUnmappedColumnsAndDeletedRowsAreNotReadCellByCell(BlockEncoding encoding)
      throws IOException {
    Random random = new Random(1);
    Shape shape = new Shape(0.7, 0.9, 1.0, Integer.MAX_VALUE, "");
    ReadRules rules = new ReadRules(Retention.DEFAULT, 1, TimeRange.ALL, NOW);
    List<MergingScanner.Store> stores = new ArrayList<>();
    for (ByteString family : FAMILIES) {
      List<ScanInput> files = new ArrayList<>();
      for (int i = 0; i < 3; i++) {
        files.add(input(write(family, encoding, shape, random), layer(random), KeyRanges.ALL));
      }
      stores.add(new MergingScanner.Store(rules, files));
    }
    List<List<Object>> expected = fromCells(stores);
    long allCells = cellsReadAlone;
    cellsReadAlone = 0;
    assertThat(fromBatches(stores, Condition.Constant.TRUE, 1000)).isEqualTo(expected);
    assertThat(cellsReadAlone).isLessThan(allCells / 5);
  }

  @SafeVarargs
  private static <T> T pick(Random random, T... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private static KeyRange range(String start, String stop) {
    return new KeyRange(ByteString.utf8(start), ByteString.utf8(stop));
  }

  private static ReadRules rules(Random random) {
    Retention retention =
        new Retention(
            2,
            random.nextInt(2),
            pick(random, 4, Retention.FOREVER, Retention.FOREVER),
            pick(random, KeepDeleted.values()));
    TimeRange times = random.nextInt(4) == 0 ? TimeRange.halfOpen(999, 1002) : TimeRange.ALL;
    return new ReadRules(retention, 1, times, NOW);
  }

  private Layer layer(Random random) {
    return new Layer(
        new Precedence(random.nextInt(3), 0, 0, "f" + fileCount),
        random.nextBoolean() ? OptionalLong.empty() : OptionalLong.of(random.nextInt(3)),
        OptionalLong.empty(),
        random.nextBoolean()
            ? List.of()
            : MAPPED.stream().filter(name -> random.nextInt(4) > 0).map(ByteString::utf8).toList(),
        false);
  }

  /** One file in five has a single timestamp, for which another then stands. */
  private Path write(ByteString family, BlockEncoding encoding, Shape shape, Random random)
      throws IOException {
    Set<CellExtra> extras = EnumSet.allOf(CellExtra.class);
    extras.removeIf(extra -> random.nextBoolean());
    boolean odd = shape.oddness() < Integer.MAX_VALUE;
    boolean restamped = random.nextInt(5) == 0;
    int blockSize = 1 << (odd ? random.nextInt(8, 17) : 16);
    HFileOptions options = HFileOptions.DEFAULT.withEncoding(encoding).withBlockSize(blockSize);
    Set<String> qualifiers = new TreeSet<>(MAPPED);
    qualifiers.addAll(odd ? UNMAPPED : UNMAPPED.subList(1, UNMAPPED.size()));
    Path path = root.resolve((restamped ? "restamped" : "f") + fileCount++);
    Cell cell = new Cell();
    cell.family().set(family.view());
    try (HFileWriter writer = new HFileWriter(Files.newOutputStream(path), options, extras)) {
      for (int row = 1000; row < 1400; row++) {
        if (random.nextDouble() > shape.rows()) {
          continue;
        }
        String key = row + "x".repeat(row % 7 == 0 ? row % 3 * 70 : 0) + shape.keyEnd();
        cell.row().set(ByteString.utf8(key).view());
        long time = restamped ? 1000 : random.nextInt(999, 1003);
        boolean deleted = random.nextInt(10) == 0;
        if (deleted) {
          fill(cell, "", time, CellType.DELETE_FAMILY, "", random);
          writer.append(cell, true);
        }
        for (String qualifier : deleted && random.nextBoolean() ? Set.<String>of() : qualifiers) {
          double share = MAPPED.contains(qualifier) ? shape.mapped() : shape.unmapped();
          int versions = random.nextDouble() < share ? 1 : 0;
          versions += !restamped && random.nextInt(shape.oddness()) == 0 ? 1 : 0;
          for (int version = 0; version < versions; version++) {
            long timestamp = version > 0 ? 7 : restamped ? time : time - random.nextInt(9) / 8;
            int type =
                random.nextInt(shape.oddness()) > 0
                    ? CellType.PUT
                    : pick(random, CellType.DELETE, CellType.DELETE_COLUMN);
            int length = random.nextInt(shape.oddness()) == 0 ? 17_000 : random.nextInt(3);
            String value = ("" + random.nextInt(4)).repeat(random.nextInt(20) == 0 ? 200 : length);
            fill(cell, qualifier, timestamp, type, value, random);
            if (extras.contains(CellExtra.TAGS) && random.nextInt(shape.oddness()) == 0) {
              ByteBuilder tags = new ByteBuilder();
              Tags.putTtl(tags, pick(random, 1, 100_000));
              cell.tags().set(tags.view());
            }
            writer.append(cell, true);
          }
        }
      }
      writer.finish();
    }
    return path;
  }

  private static void fill(
      Cell cell, String qualifier, long timestamp, int type, String value, Random random) {
    cell.qualifier().set(ByteString.utf8(qualifier).view());
    cell.setTimestamp(timestamp);
    cell.setType(type);
    cell.setSequence(random.nextLong(1L << pick(random, 1, 2, 9, 40)));
    cell.value().set(ByteString.utf8(value).view());
    cell.tags().set(ByteString.EMPTY.view());
  }

  private ScanInput input(Path file, Layer drawn, KeyRanges keys) {
    boolean restamped = file.getFileName().toString().startsWith("restamped");
    OptionalLong stamp = restamped ? OptionalLong.of(1001 + fileCount % 2) : OptionalLong.empty();
    Layer layer = new Layer(drawn.precedence(), drawn.sequence(), stamp, drawn.replaced(), false);
    return new ScanInput() {
      @Override
      public KeyRange range() {
        return KeyRange.ALL;
      }

      @Override
      public Opened open() throws IOException {
        var path = FileSystems.qualify(file.toString(), CONF);
        HFileReader reader =
            HFileReader.open(PositionedInput.open(FileSystems.of(path, CONF), path));
        return new Opened(reader.name(), new Counted(reader.intoCursor(keys)), layer);
      }
    };
  }

  private final class Counted implements CellCursor {
    private final CellCursor cells;

    Counted(CellCursor cells) {
      this.cells = cells;
    }

    @Override
    public boolean next() throws IOException {
      cellsReadAlone++;
      return cells.next();
    }

    @Override
    public void takeRows(RowRun run) {
      cells.takeRows(run);
    }

    @Override
    public Cell cell() {
      return cells.cell();
    }

    @Override
    public boolean startsRow() {
      return cells.startsRow();
    }

    @Override
    public void close() throws IOException {
      cells.close();
    }
  }

  private static List<List<Object>> fromBatches(
      List<MergingScanner.Store> stores, Condition filter, int batchRows) throws IOException {
    MergingScanner scanner = new MergingScanner(stores, MobFiles.NONE);
    Projection all = Projection.of(SCHEMA);
    List<List<Object>> rows = new ArrayList<>();
    try (BatchReader reader =
        filter == Condition.Constant.TRUE
            ? new RowBatchReader(scanner, SCHEMA, all, FAMILIES, false, Misfits.FAIL)
            : new FilteredBatchReader(scanner, SCHEMA, all, FAMILIES, false, filter)) {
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

  private static List<List<Object>> fromCells(List<MergingScanner.Store> stores)
      throws IOException {
    List<List<Object>> rows = new ArrayList<>();
    try (CellCursor cells = new MergingScanner(stores, MobFiles.NONE)) {
      while (cells.next()) {
        Cell cell = cells.cell();
        if (cells.startsRow()) {
          rows.add(Arrays.asList(new Object[SCHEMA.size()]));
          rows.get(rows.size() - 1).set(0, cell.row().toUtf8());
        }
        int column = ADDRESSES.indexOf(cell.family() + ":" + cell.qualifier());
        if (column >= 0) {
          rows.get(rows.size() - 1).set(1 + column, cell.value().toUtf8());
        }
      }
    }
    return rows;
  }
}
