package io.cairn.it.benchmark;

import io.cairn.it.MiniHBase;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hbase.HBaseConfiguration;
import org.apache.hadoop.hbase.KeyValue;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptor;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptorBuilder;
import org.apache.hadoop.hbase.client.RegionInfo;
import org.apache.hadoop.hbase.client.TableDescriptor;
import org.apache.hadoop.hbase.client.TableDescriptorBuilder;
import org.apache.hadoop.hbase.errorhandling.ForeignExceptionDispatcher;
import org.apache.hadoop.hbase.io.compress.Compression.Algorithm;
import org.apache.hadoop.hbase.io.encoding.DataBlockEncoding;
import org.apache.hadoop.hbase.io.hfile.CacheConfig;
import org.apache.hadoop.hbase.io.hfile.HFileContextBuilder;
import org.apache.hadoop.hbase.regionserver.HRegionFileSystem;
import org.apache.hadoop.hbase.regionserver.StoreFileWriter;
import org.apache.hadoop.hbase.shaded.protobuf.generated.SnapshotProtos.SnapshotDescription;
import org.apache.hadoop.hbase.snapshot.SnapshotDescriptionUtils;
import org.apache.hadoop.hbase.snapshot.SnapshotManifest;
import org.apache.hadoop.hbase.util.Bytes;
import org.apache.hadoop.hbase.util.CommonFSUtils;
import org.apache.hadoop.hbase.util.ModifyRegionUtils;

/**
 * A snapshot of any shape, made by HBase's file writer and its manifest code with no cluster. The
 * files have FAST_DIFF and ZSTD, and neither sequence ids nor room for tags: HBase's best case.
 */
final class ShapeSnapshot {
  private static final String NAME = "shape";

  private final Configuration conf = HBaseConfiguration.create();
  private final FileSystem fs = FileSystem.getLocal(conf).getRaw();
  private final Tsv tsv;
  private final Layout layout;
  private final TableDescriptor table;

  private ShapeSnapshot(Tsv tsv, Layout layout) throws IOException {
    this.tsv = tsv;
    this.layout = layout;
    this.table =
        TableDescriptorBuilder.newBuilder(TableName.valueOf(NAME))
            .setColumnFamilies(tsv.shape().families().stream().map(this::family).toList())
            .build();
  }

  /** The snapshot's folder, which lies in {@code HOME/root}. */
  static java.nio.file.Path of(Workspace workspace, Tsv tsv, Layout layout)
      throws IOException, InterruptedException {
    return MiniHBase.snapshotFolder(
        workspace.input(
            "hbase-" + tsv.name() + "-" + layout.local(),
            home -> new ShapeSnapshot(tsv, layout).make(new Path(home.resolve("root").toUri()))),
        NAME);
  }

  /** HBase's root folder, for the folder of any snapshot. */
  static java.nio.file.Path root(java.nio.file.Path snapshot) {
    return snapshot.resolve("../..").normalize();
  }

  private ColumnFamilyDescriptor family(String name) {
    return ColumnFamilyDescriptorBuilder.newBuilder(Bytes.toBytes(name))
        .setDataBlockEncoding(DataBlockEncoding.FAST_DIFF)
        .setCompressionType(Algorithm.ZSTD)
        .setMaxVersions(layout.versions)
        .build();
  }

  private void make(Path root) throws IOException {
    CommonFSUtils.setRootDir(conf, root);
    Path tableFolder = CommonFSUtils.getTableDir(root, table.getTableName());
    SnapshotDescription snapshot =
        SnapshotDescription.newBuilder()
            .setName(NAME)
            .setTable(NAME)
            .setVersion(SnapshotDescriptionUtils.SNAPSHOT_LAYOUT_VERSION)
            .build();
    Path folder = SnapshotDescriptionUtils.getCompletedSnapshotDir(snapshot, root);
    SnapshotDescriptionUtils.writeSnapshotInfo(snapshot, folder, fs);
    SnapshotManifest manifest =
        SnapshotManifest.create(conf, fs, folder, snapshot, new ForeignExceptionDispatcher());
    manifest.addTableDescriptor(table);
    byte[][] splits = Bytes.toByteArrays(tsv.shape().splits.toArray(String[]::new));
    RegionInfo[] regions = ModifyRegionUtils.createRegionInfos(table, splits);
    Stream.of(regions).parallel().forEach(region -> write(tableFolder, region));
    for (RegionInfo region : regions) {
      manifest.addRegion(tableFolder, region);
    }
    manifest.consolidate();
  }

  private void write(Path tableFolder, RegionInfo region) {
    try (Stream<String> all = Files.lines(tsv.file())) {
      // The keys are ASCII, and a tab is less than any of their characters.
      List<String> lines = all.filter(line -> region.containsRow(key(line))).sorted().toList();
      Path folder =
          HRegionFileSystem.createRegionOnFileSystem(conf, fs, tableFolder, region).getRegionDir();
      for (ColumnFamilyDescriptor family : table.getColumnFamilies()) {
        writeStore(new Path(folder, family.getNameAsString()), family, lines);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void writeStore(Path folder, ColumnFamilyDescriptor family, List<String> lines)
      throws IOException {
    List<Column> columns = tsv.shape().columns;
    List<Integer> own =
        IntStream.range(0, columns.size())
            .filter(i -> columns.get(i).family().equals(family.getNameAsString()))
            .boxed()
            .sorted(Comparator.comparing(i -> columns.get(i).name()))
            .toList();
    for (int file = 0; file < layout.files; file++) {
      StoreFileWriter writer = open(folder, family);
      for (int line = file; line < lines.size(); line += layout.files) {
        for (KeyValue cell : puts(lines.get(line), own)) {
          writer.append(cell);
        }
      }
      close(writer, file);
    }
    if (layout == Layout.DELETED) {
      StoreFileWriter writer = open(folder, family);
      for (String line : lines) {
        byte[] row = key(line);
        if (Layout.isDeleted(row)) {
          writer.append(
              new KeyValue(
                  row, family.getName(), null, Layout.timestamp(-1), KeyValue.Type.DeleteFamily));
        }
      }
      close(writer, layout.files);
    }
  }

  private List<KeyValue> puts(String line, List<Integer> positions) {
    List<String[]> versions =
        IntStream.range(0, layout.versions).mapToObj(age -> tsv.fields(line, age)).toList();
    byte[] row = key(line);
    List<KeyValue> cells = new ArrayList<>();
    for (int position : positions) {
      Column column = tsv.shape().columns.get(position);
      for (int age = 0; age < layout.versions; age++) {
        String text = versions.get(age)[position + 1];
        if (!text.isEmpty()) {
          cells.add(
              new KeyValue(
                  row,
                  Bytes.toBytes(column.family()),
                  Bytes.toBytes(column.name()),
                  Layout.timestamp(age),
                  encode(column.type(), text)));
        }
      }
    }
    return cells;
  }

  private static byte[] encode(String type, String text) {
    return switch (type) {
      case "boolean" -> Bytes.toBytes(Boolean.parseBoolean(text));
      case "tinyint" -> new byte[] {Byte.parseByte(text)};
      case "int" -> Bytes.toBytes(Integer.parseInt(text));
      case "bigint" -> Bytes.toBytes(Long.parseLong(text));
      case "double" -> Bytes.toBytes(Double.parseDouble(text));
      default -> Bytes.toBytes(text);
    };
  }

  private static byte[] key(String line) {
    return Bytes.toBytes(line.substring(0, line.indexOf('\t')));
  }

  private StoreFileWriter open(Path folder, ColumnFamilyDescriptor family) throws IOException {
    return new StoreFileWriter.Builder(conf, CacheConfig.DISABLED, fs)
        .withOutputDir(folder)
        .withBloomType(family.getBloomFilterType())
        .withFileContext(
            new HFileContextBuilder()
                .withDataBlockEncoding(family.getDataBlockEncoding())
                .withCompression(family.getCompressionType())
                .withIncludesMvcc(false)
                .build())
        .build();
  }

  private static void close(StoreFileWriter writer, int number) throws IOException {
    writer.appendMetadata(number + 1L, false);
    writer.close();
  }
}
