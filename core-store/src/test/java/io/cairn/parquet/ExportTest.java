package io.cairn.parquet;

import static java.util.stream.Collectors.joining;

import io.cairn.Cairn;
import io.cairn.cell.BinaryText;
import io.cairn.cell.ByteString;
import io.cairn.cell.Cell;
import io.cairn.cell.CellType;
import io.cairn.cell.SplitPoints;
import io.cairn.error.Names;
import io.cairn.fs.FileSystems;
import io.cairn.hfile.Compression;
import io.cairn.hfile.HFileOptions;
import io.cairn.plan.Source;
import io.cairn.scan.Retention;
import io.cairn.schema.Mappings;
import io.cairn.schema.Schema;
import io.cairn.table.Commit;
import io.cairn.table.Family;
import io.cairn.table.TableDescriptor;
import io.cairn.table.TableLog;
import io.cairn.table.TableVersion;
import io.cairn.write.RegionWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Makes a table cell by cell, and exports it as a user would say. */
abstract class ExportTest {
  static final Configuration CONF = new Configuration();
  static final String ALL = "FROM read_parquet(%s || '/*')";

  private static final HFileOptions PLAIN = HFileOptions.DEFAULT.withCompression(Compression.NONE);
  static final List<Family> FAMILIES =
      List.of(
          new Family("d", PLAIN, Retention.DEFAULT.withVersions(3)),
          new Family("e", PLAIN, Retention.DEFAULT));

  /** The column is {@code family:qualifier}, or a qualifier of family d. No value deletes a row. */
  record Put(String row, String column, long timestamp, ByteString value) {
    Put(String row, String column, long timestamp, String value) {
      this(row, column, timestamp, BinaryText.parse(value));
    }

    static Put deletion(String row, long timestamp) {
      return new Put(row, "d:", timestamp, (ByteString) null);
    }

    Cell cell() {
      String[] name = (column.contains(":") ? column : "d:" + column).split(":", 2);
      Cell cell = new Cell();
      cell.row().set(bytes(row).view());
      cell.family().set(bytes(name[0]).view());
      cell.qualifier().set(bytes(name[1]).view());
      cell.setTimestamp(timestamp);
      cell.setType(value == null ? CellType.DELETE_FAMILY : CellType.PUT);
      cell.value().set((value == null ? ByteString.EMPTY : value).view());
      return cell;
    }
  }

  @TempDir Path folder;
  Path out;

  @BeforeEach
  void chooseOutput() {
    out = folder.resolve("out put");
  }

  /** Each setting is {@code name=value}, or a name that is true; one may be the mapping. */
  static ParquetExport settings(Source source, String... settings) {
    Map<ExportSetting, String> given = new EnumMap<>(ExportSetting.class);
    Schema mapping = null;
    for (String setting : settings) {
      String[] sides = (setting.contains("=") ? setting : setting + "=true").split("=", 2);
      if (sides[0].equals("mapping")) {
        mapping = Mappings.parse(sides[1]);
      } else {
        given.put(Names.parse(ExportSetting.class, "setting", sides[0]), sides[1]);
      }
    }
    return new ExportSettings(given).exportOf(source, mapping);
  }

  ParquetExport.Summary export(Source source, String... settings) throws IOException {
    return write(settings(source, settings), out);
  }

  static ParquetExport.Summary write(ParquetExport export, Path to) throws IOException {
    return export.writeTo(hadoop(to), CONF);
  }

  static org.apache.hadoop.fs.Path hadoop(Path path) throws IOException {
    return FileSystems.qualify(path.toString(), CONF);
  }

  Source cells(Put... puts) throws IOException {
    return table(null, SplitPoints.NONE, Stream.of(puts));
  }

  Source table(Schema schema, SplitPoints regions, Stream<Put> puts) throws IOException {
    return commit(new TableDescriptor(schema, FAMILIES), regions, puts);
  }

  /** Adds cells to the table. */
  Source add(Put... puts) throws IOException {
    TableVersion table = log().latest();
    return commit(table.descriptor(), table.regions(), Stream.of(puts));
  }

  Source commit(TableDescriptor table, SplitPoints regions, Stream<Put> puts) throws IOException {
    Comparator<Put> order = Comparator.comparing(Put::cell, Cell::compareKey);
    return commitSorted(table, regions, puts.sorted(order).iterator());
  }

  Source commitSorted(TableDescriptor table, SplitPoints regions, Iterator<Put> puts)
      throws IOException {
    TableLog log = log();
    log.claimFolder();
    var data = new org.apache.hadoop.fs.Path(log.layout().root(), "data");
    try (RegionWriter writer =
        new RegionWriter(
            FileSystems.of(data, CONF),
            data,
            table.families(),
            regions,
            Set.of(),
            Long.MAX_VALUE)) {
      for (String row = null; puts.hasNext(); ) {
        Put put = puts.next();
        Cell cell = put.cell();
        if (!put.row().equals(row)) {
          row = put.row();
          writer.startRow(cell.row());
        }
        writer.append(writer.familyIndex(cell.family()), cell);
      }
      log.commit(Commit.append(table).regions(regions).add(writer.finish()));
    }
    return source();
  }

  TableLog log() throws IOException {
    return Cairn.table(folder.resolve("table").toString(), CONF);
  }

  Source source() throws IOException {
    return Cairn.source(folder.resolve("table").toString(), CONF);
  }

  static ByteString bytes(String text) {
    return BinaryText.parse(text);
  }

  static SplitPoints splits(String... keys) {
    return SplitPoints.of(Stream.of(keys).map(ExportTest::bytes).toList());
  }

  /** Each row of a query, with bars between its values. */
  static List<String> lines(String sql, Path path) throws SQLException {
    return DuckDb.query(sql, path).stream()
        .map(row -> row.stream().map(String::valueOf).collect(joining("|")))
        .toList();
  }

  static List<String> names(Path directory) throws IOException {
    try (Stream<Path> entries = Files.list(directory)) {
      return entries.map(entry -> entry.getFileName().toString()).sorted().toList();
    }
  }
}
