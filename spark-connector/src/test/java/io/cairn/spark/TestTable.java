package io.cairn.spark;

import static java.util.stream.Collectors.groupingBy;

import io.cairn.Cairn;
import io.cairn.cell.BinaryText;
import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteString;
import io.cairn.cell.Cell;
import io.cairn.cell.SplitPoints;
import io.cairn.fs.DurableFiles;
import io.cairn.fs.FileIds;
import io.cairn.fs.FileSystems;
import io.cairn.hfile.HFileOptions;
import io.cairn.hfile.HFileWriter;
import io.cairn.scan.Retention;
import io.cairn.schema.Column;
import io.cairn.schema.ColumnBatch;
import io.cairn.schema.Schema;
import io.cairn.schema.ValueCodec;
import io.cairn.table.Commit;
import io.cairn.table.Family;
import io.cairn.table.NewFile;
import io.cairn.table.TableDescriptor;
import io.cairn.table.TableLog;
import io.cairn.table.TableVersion;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** Builds a table cell by cell, with tiny blocks. */
public final class TestTable {
  private static final Configuration CONF = new Configuration();
  private static final Family FAMILY =
      new Family("d", HFileOptions.DEFAULT.withBlockSize(1024), Retention.DEFAULT.withVersions(3));

  private final String path;
  private final TableDescriptor descriptor;
  private final TreeSet<Cell> cells = new TreeSet<>(Cell::compareKey);
  private SplitPoints regions = SplitPoints.NONE;

  TestTable(Path folder, TableDescriptor descriptor) {
    this.path = folder.toString();
    this.descriptor = descriptor;
  }

  public static TestTable typed(Path folder, String ddl, String key) {
    return new TestTable(folder, TableDescriptor.of(Schema.parse(ddl, key), FAMILY));
  }

  /** A table with no schema, and the families d and e. */
  static TestTable raw(Path folder) {
    return new TestTable(folder, new TableDescriptor(null, List.of(FAMILY, FAMILY.withName("e"))));
  }

  String path() {
    return path;
  }

  Schema schema() {
    return descriptor.schema();
  }

  TestTable splitAt(String... keys) {
    return splitAt(SplitPoints.of(Stream.of(keys).map(BinaryText::parse).toList()));
  }

  TestTable splitAt(SplitPoints regions) {
    this.regions = regions;
    return this;
  }

  /** Adds a cell in {@code family:qualifier}. All the text may have {@code \xNN}. */
  TestTable put(String row, String column, long timestamp, String value) {
    String[] address = column.split(":", 2);
    add(
        BinaryText.parse(row),
        ByteString.utf8(address[0]),
        BinaryText.parse(address[1]),
        timestamp,
        BinaryText.parse(value));
    return this;
  }

  public TestTable row(Object... values) {
    return rowAt(1, schema(), values);
  }

  /** Adds a row as the table's schema, or a mapping, lays it out. */
  TestTable rowAt(long timestamp, Schema schema, Object... values) {
    ColumnBatch batch = new ColumnBatch(schema.types(), 1);
    for (int i = 0; i < values.length; i++) {
      batch.vector(i).setObject(0, values[i]);
    }
    ByteBuilder key = new ByteBuilder();
    schema.key().encode(batch, 0, key);
    for (int i = 0; i < values.length; i++) {
      Column column = schema.column(i);
      if (!column.isKey() && values[i] != null) {
        ByteBuilder value = new ByteBuilder();
        ValueCodec.of(column).encode(batch.vector(i), 0, value);
        var cell = column.address();
        add(key.copy(), cell.family(), cell.qualifier(), timestamp, value.copy());
      }
    }
    if (descriptor.schema() != null) {
      ByteString first = descriptor.families().get(0).bytes();
      add(key.copy(), first, Schema.PRESENCE, timestamp, ByteString.EMPTY);
    }
    return this;
  }

  private void add(
      ByteString row, ByteString family, ByteString qualifier, long timestamp, ByteString value) {
    Cell cell = new Cell();
    cell.row().set(row.view());
    cell.family().set(family.view());
    cell.qualifier().set(qualifier.view());
    cell.value().set(value.view());
    cell.setTimestamp(timestamp);
    cells.add(cell);
  }

  /** Commits the cells that were added since the last commit, in a file a region and family. */
  public TableVersion commit() throws IOException {
    TableLog log = Cairn.table(path, CONF);
    log.claimFolder();
    List<NewFile> files = new ArrayList<>();
    for (List<Cell> stored :
        cells.stream()
            .collect(groupingBy(cell -> cell.family() + ":" + regions.indexOf(cell.row())))
            .values()) {
      files.add(write(log, stored));
    }
    cells.clear();
    return log.commit(Commit.append(descriptor).regions(regions).add(files));
  }

  private NewFile write(TableLog log, List<Cell> stored) throws IOException {
    Family family = descriptor.family(stored.get(0).family().toUtf8());
    String name = FileIds.next();
    var file = log.layout().dataFile(family.name(), name);
    try (HFileWriter writer =
        new HFileWriter(DurableFiles.create(FileSystems.of(file, CONF), file), family.options())) {
      for (Cell cell : stored) {
        writer.append(cell, true);
      }
      return new NewFile(family.name(), name, writer.finish(), List.of());
    }
  }

  /** Commits, and reads the table with options that are given as names and values. */
  Dataset<Row> load(String... options) throws IOException {
    if (!cells.isEmpty()) {
      commit();
    }
    var reader = TestSpark.reader();
    for (int i = 0; i < options.length; i += 2) {
      reader.option(options[i], options[i + 1]);
    }
    return reader.load(path);
  }
}
