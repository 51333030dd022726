package io.cairn.hbase;

import io.cairn.Cairn;
import io.cairn.cell.BinaryText;
import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteString;
import io.cairn.cell.Cell;
import io.cairn.cell.CellCursor;
import io.cairn.cell.KeyRange;
import io.cairn.hfile.CellExtra;
import io.cairn.hfile.HFileOptions;
import io.cairn.hfile.HFileWriter;
import io.cairn.hfile.ProtoMessage;
import io.cairn.plan.ScanPlan;
import io.cairn.plan.ScanSpec;
import io.cairn.plan.ScanSplit;
import io.cairn.plan.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;

/** Lays out HBase's root directory by hand, for the states that a live HBase will not produce. */
final class HBaseRoot {
  static final Configuration CONF = new Configuration(false);
  static final TableName TABLE = new TableName("default", "t");

  final Path root;
  final Path snapshot;
  private final ProtoMessage.Builder manifest = message();
  private final ProtoMessage.Builder family = message().bytes(1, text("f"));

  HBaseRoot(Path root) {
    this.root = root;
    this.snapshot = root.resolve(".hbase-snapshot/s");
  }

  static ProtoMessage.Builder message() {
    return new ProtoMessage.Builder();
  }

  static ByteString text(String text) {
    return BinaryText.parse(text);
  }

  static Region region(String start, String stop) {
    return new Region(TABLE, 7, new KeyRange(text(start), text(stop)), false);
  }

  /** A put in the column {@code f:q}. */
  static Cell put(String row, long timestamp, String value) {
    Cell cell = new Cell();
    cell.row().set(text(row).view());
    cell.family().set(text("f").view());
    cell.qualifier().set(text("q").view());
    cell.value().set(text(value).view());
    cell.setTimestamp(timestamp);
    return cell;
  }

  /** A cell in each row, whose value is {@code value}. */
  static List<Cell> rows(String value, String... rows) {
    return List.of(rows).stream().map(row -> put(row, 5, value)).toList();
  }

  static void write(Path file, List<Cell> cells) throws IOException {
    Files.createDirectories(file.getParent());
    try (HFileWriter writer =
        new HFileWriter(
            Files.newOutputStream(file), HFileOptions.DEFAULT, Set.of(CellExtra.TAGS))) {
      for (Cell cell : cells) {
        writer.append(cell, true);
      }
      writer.finish();
    }
  }

  Path path(String area, Region region, String name) {
    TableName table = region.table();
    return root.resolve(
        Path.of(area, table.namespace(), table.qualifier(), region.encodedName(), "f", name));
  }

  static ProtoMessage.Builder entry(String name) {
    return entry(name, 5000);
  }

  static ProtoMessage.Builder entry(String name, long length) {
    return message().bytes(1, text(name)).number(3, length);
  }

  static ByteString splitKey(String row) {
    ByteBuilder key = new ByteBuilder().putShort(text(row).length()).put(text(row));
    return key.putByte(0).putLong(Long.MAX_VALUE).putByte(255).copy();
  }

  static ByteString half(String row, boolean top) {
    return message().bytes(1, splitKey(row)).number(2, top ? 0 : 1).build();
  }

  HBaseRoot list(Region region, ProtoMessage.Builder... entries) {
    TableName name = region.table();
    ByteString info =
        message()
            .number(1, region.id())
            .bytes(
                2,
                message().bytes(1, text(name.namespace())).bytes(2, text(name.qualifier())).build())
            .bytes(3, region.range().start())
            .bytes(4, region.range().stop())
            .number(5, region.retired() ? 1 : 0)
            .number(6, region.retired() ? 1 : 0)
            .build();
    ProtoMessage.Builder store = message().bytes(1, text("f"));
    for (ProtoMessage.Builder entry : entries) {
      store.bytes(2, entry.build());
    }
    manifest.bytes(2, message().bytes(2, info).bytes(3, store.build()).build());
    return this;
  }

  HBaseRoot set(String attribute, String value) {
    family.bytes(2, message().bytes(1, text(attribute)).bytes(2, text(value)).build());
    return this;
  }

  /** Writes the snapshot's own files. */
  HBaseRoot publish() throws IOException {
    Files.createDirectories(snapshot);
    ByteString description = message().bytes(1, text("s")).number(5, 2).build();
    Files.write(snapshot.resolve(".snapshotinfo"), description.array());
    manifest.bytes(1, message().bytes(3, family.build()).build());
    Files.write(snapshot.resolve("data.manifest"), manifest.build().array());
    return this;
  }

  Source open() throws IOException {
    return Cairn.source(snapshot.toString(), CONF);
  }

  /** Each cell of every version, as {@code row=value}. */
  static List<String> values(Source source) throws IOException {
    return lines(source).stream().map(line -> line.replaceAll("\t.*\t", "=")).toList();
  }

  static List<String> lines(Source source) throws IOException {
    List<String> lines = new ArrayList<>();
    ScanPlan plan = ScanPlan.of(source, ScanSpec.all().withVersions(ScanSpec.ALL_VERSIONS));
    for (ScanSplit split : plan.splits(CONF, 1)) {
      try (CellCursor cells = split.openCells(CONF)) {
        while (cells.next()) {
          lines.add(cells.cell().toString());
        }
      }
    }
    return lines;
  }
}
