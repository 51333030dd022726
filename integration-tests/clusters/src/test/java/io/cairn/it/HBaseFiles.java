package io.cairn.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.hbase.HBaseConfiguration;
import org.apache.hadoop.hbase.KeyValue;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptor;
import org.apache.hadoop.hbase.fs.HFileSystem;
import org.apache.hadoop.hbase.io.hfile.CacheConfig;
import org.apache.hadoop.hbase.io.hfile.HFile;
import org.apache.hadoop.hbase.io.hfile.HFileContextBuilder;
import org.apache.hadoop.hbase.io.hfile.HFileScanner;
import org.apache.hadoop.hbase.regionserver.StoreFileWriter;
import org.apache.hadoop.hbase.tool.BulkLoadHFiles;
import org.apache.hadoop.hbase.tool.BulkLoadHFilesTool;

/** HBase's own writer, reader and bulk loader. */
final class HBaseFiles {
  private static final Configuration CONF = HBaseConfiguration.create();

  private HBaseFiles() {}

  /** Writes sorted cells into a new file under {@code folder/FAMILY}, and returns the file. */
  static Path write(Path folder, ColumnFamilyDescriptor family, List<KeyValue> cells)
      throws IOException {
    StoreFileWriter writer =
        new StoreFileWriter.Builder(CONF, CacheConfig.DISABLED, FileSystem.getLocal(CONF).getRaw())
            .withOutputDir(hadoopPath(folder.resolve(family.getNameAsString())))
            .withBloomType(family.getBloomFilterType())
            .withFileContext(
                new HFileContextBuilder()
                    .withDataBlockEncoding(family.getDataBlockEncoding())
                    .withCompression(family.getCompressionType())
                    .withBlockSize(family.getBlocksize())
                    .withIncludesTags(true)
                    .withCompressTags(family.isCompressTags())
                    .build())
            .build();
    for (KeyValue cell : cells) {
      writer.append(cell);
    }
    writer.appendTrackedTimestampsToMetadata();
    writer.close();
    return Path.of(writer.getPath().toUri());
  }

  /** Opens a file so that HBase verifies its checksums itself, and counts those that fail. */
  static HFile.Reader open(Path file) throws IOException {
    return HFile.createReader(
        new HFileSystem(CONF, true), hadoopPath(file), CacheConfig.DISABLED, true, CONF);
  }

  static List<KeyValue> read(Path file) throws IOException {
    List<KeyValue> cells = new ArrayList<>();
    try (HFile.Reader reader = open(file);
        HFileScanner scanner = reader.getScanner(CONF, false, true)) {
      for (boolean more = scanner.seekTo(); more; more = scanner.next()) {
        cells.add(new KeyValue(scanner.getCell()));
      }
    }
    return cells;
  }

  /** Everything in the families' folders, but for Hadoop's checksum files. */
  static List<Path> list(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files
          .filter(file -> folder.relativize(file).getNameCount() > 1 && Files.isRegularFile(file))
          .filter(file -> !file.toString().endsWith(".crc"))
          .toList();
    }
  }

  /** Runs completebulkload, and fails if it has to split a file or passes one over. */
  static void loadWhole(MiniHBase hbase, TableName table, Path folder) throws IOException {
    List<Path> files = list(folder);
    Configuration conf = hbase.configuration();
    conf.setBoolean(BulkLoadHFilesTool.FAIL_IF_NEED_SPLIT_HFILE, true);
    var loaded = BulkLoadHFiles.create(conf).bulkLoad(table, hadoopPath(folder)).keySet();
    assertThat(loaded.stream().map(item -> Path.of(item.getFilePath().toUri())))
        .containsExactlyInAnyOrderElementsOf(files);
  }

  static org.apache.hadoop.fs.Path hadoopPath(Path path) {
    return new org.apache.hadoop.fs.Path(path.toUri());
  }
}
