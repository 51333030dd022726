package io.cairn.it;

import static io.cairn.it.CellLines.assertSame;
import static io.cairn.it.Outcome.cairn;
import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.cell.ByteString;
import io.cairn.cell.CellCursor;
import io.cairn.cell.KeyRange;
import io.cairn.cell.KeyRanges;
import io.cairn.fs.FileSystems;
import io.cairn.fs.PositionedInput;
import io.cairn.hfile.Compression;
import io.cairn.hfile.HFileOptions;
import io.cairn.hfile.HFileReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptorBuilder;
import org.apache.hadoop.hbase.io.compress.Compression.Algorithm;
import org.apache.hadoop.hbase.io.encoding.DataBlockEncoding;
import org.apache.hadoop.hbase.util.Bytes;
import org.apache.hadoop.io.compress.BZip2Codec;
import org.apache.hadoop.io.compress.Compressor;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Kinds of file that Cairn reads and never writes, as HBase 1.7 and 2.6 write them. */
final class OlderFilesIT {
  private static final String HBASE_1 = "integration-tests/hbase-1";
  private static final byte[] FAMILY = Bytes.toBytes("d");

  private final RandomCells cells = RandomCells.varied(new Random(1));
  private final List<String> lines = CellLines.of(cells.in(FAMILY));

  @TempDir Path folder;

  /**
   * Hadoop's codec, less the placeholder for a native compressor, on which HBase's writer trips.
   */
  public static final class JavaBzip2 extends BZip2Codec {
    @Override
    public Compressor createCompressor() {
      return null;
    }
  }

  @BeforeAll
  static void letHBaseWriteBzip2() {
    Configuration conf = new Configuration();
    conf.set("hbase.io.compress.bzip2.codec", JavaBzip2.class.getName());
    Algorithm.BZIP2.reload(conf);
  }

  @ParameterizedTest
  @EnumSource(names = {"LZO", "BZIP2"})
  void codec(Algorithm codec) throws IOException {
    var family =
        ColumnFamilyDescriptorBuilder.newBuilder(FAMILY)
            .setCompressionType(codec)
            .setBlocksize(4096);
    assertReadable(HBaseFiles.write(folder, family.build(), cells.in(FAMILY)), 3);
  }

  @Test
  void filesOfHBase1() throws Exception {
    List<String> names = new ArrayList<>();
    for (String version : List.of("2", "3")) {
      for (DataBlockEncoding encoding : DataBlockEncoding.values()) {
        names.add(version + "-" + encoding + "-NONE-ROW");
        names.add(version + "-" + encoding + "-GZ-ROWCOL");
      }
    }
    // Written by Cairn, so this also shows that HBase 1 reads its files.
    Path original =
        CairnFilesIT.write(
            folder.resolve("original"),
            cells.in(FAMILY),
            HFileOptions.DEFAULT.withCompression(Compression.GZ));
    List<Object> arguments = new ArrayList<>(List.of(original, folder, "3-PREFIX_TREE-NONE-NONE"));
    arguments.addAll(names);
    Jvm hbase1 = Jvm.on(Project.classes(HBASE_1), Project.libraries(HBASE_1));
    Outcome.of(hbase1.command("io.cairn.it.hbase1.Rewrite", arguments), folder).assertSuccess();

    for (String name : names) {
      assertReadable(folder.resolve(name), Integer.parseInt(name.substring(0, 1)));
    }
    Path refused = Files.move(folder.resolve("3-PREFIX_TREE-NONE-NONE"), folder.resolve("refused"));
    assertThat(cairn("hfile", refused, "--cells").error()).contains("PREFIX_TREE");
  }

  /** In one pass, and row by row through the index and the bloom filter. */
  private void assertReadable(Path file, int version) throws IOException {
    assertSame(file.toString(), cairn("hfile", file, "--cells").lines(), lines);
    List<String> found = new ArrayList<>();
    var path = HBaseFiles.hadoopPath(file);
    try (HFileReader reader =
        HFileReader.open(PositionedInput.open(FileSystems.of(path, new Configuration()), path))) {
      assertThat(reader.majorVersion()).isEqualTo(version);
      for (byte[] row : cells.rows()) {
        try (CellCursor cursor = reader.cursor(KeyRanges.of(KeyRange.row(ByteString.wrap(row))))) {
          while (cursor.next()) {
            found.add(cursor.cell().toString());
          }
        }
      }
    }
    assertSame("rows of " + file, found, lines);
  }
}
