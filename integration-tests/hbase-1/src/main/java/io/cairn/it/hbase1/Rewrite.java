package io.cairn.it.hbase1;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hbase.HBaseConfiguration;
import org.apache.hadoop.hbase.HConstants;
import org.apache.hadoop.hbase.KeyValue;
import org.apache.hadoop.hbase.io.compress.Compression.Algorithm;
import org.apache.hadoop.hbase.io.encoding.DataBlockEncoding;
import org.apache.hadoop.hbase.io.hfile.CacheConfig;
import org.apache.hadoop.hbase.io.hfile.HFile;
import org.apache.hadoop.hbase.io.hfile.HFileContextBuilder;
import org.apache.hadoop.hbase.io.hfile.HFileScanner;
import org.apache.hadoop.hbase.regionserver.BloomType;
import org.apache.hadoop.hbase.regionserver.StoreFile;

/**
 * Copies the cells of an HFile into others. The arguments are the file, a folder, and for each copy
 * its name there: {@code VERSION-ENCODING-CODEC-BLOOM}.
 */
public final class Rewrite {
  private Rewrite() {}

  public static void main(String[] arguments) throws IOException {
    Configuration conf = HBaseConfiguration.create();
    conf.setFloat(HConstants.HFILE_BLOCK_CACHE_SIZE_KEY, 0);
    FileSystem fs = FileSystem.getLocal(conf).getRaw();
    List<KeyValue> cells = read(fs, new Path(arguments[0]), conf);
    for (String name : List.of(arguments).subList(2, arguments.length)) {
      String[] parts = name.split("-");
      conf.set(HFile.FORMAT_VERSION_KEY, parts[0]);
      StoreFile.Writer writer =
          new StoreFile.WriterBuilder(conf, new CacheConfig(conf), fs)
              .withFilePath(new Path(arguments[1], name))
              .withBloomType(BloomType.valueOf(parts[3]))
              .withFileContext(
                  new HFileContextBuilder()
                      .withDataBlockEncoding(DataBlockEncoding.valueOf(parts[1]))
                      .withCompression(Algorithm.valueOf(parts[2]))
                      .withBlockSize(1024)
                      .build())
              .build();
      long sequence = 0;
      for (KeyValue cell : cells) {
        cell.setSequenceId(++sequence);
        writer.append(cell);
      }
      writer.appendMetadata(sequence, false);
      writer.close();
    }
  }

  private static List<KeyValue> read(FileSystem fs, Path file, Configuration conf)
      throws IOException {
    List<KeyValue> cells = new ArrayList<>();
    try (HFile.Reader reader = HFile.createReader(fs, file, new CacheConfig(conf), conf)) {
      HFileScanner scanner = reader.getScanner(false, true);
      for (boolean more = scanner.seekTo(); more; more = scanner.next()) {
        cells.add(new KeyValue(scanner.getKeyValue()));
      }
    }
    return cells;
  }
}
