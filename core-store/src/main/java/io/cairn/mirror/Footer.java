package io.cairn.mirror;

import io.cairn.cell.Bytes;
import io.cairn.error.CorruptFileException;
import io.cairn.fs.FileSystems;
import io.cairn.fs.PositionedInput;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.zip.CRC32C;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.HadoopReadOptions;
import org.apache.parquet.format.converter.ParquetMetadataConverter;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.jspecify.annotations.Nullable;

/** The end of a Parquet file: its metadata, their little-endian length, and four letters. */
final class Footer {
  private static final int TRAILER = 2 * Integer.BYTES;

  private final Configuration conf;
  private final long fileLength;
  private final byte[] bytes;
  private @Nullable List<BlockMetaData> groups;

  Footer(Path path, Configuration conf) throws IOException {
    this.conf = conf;
    try (PositionedInput file = PositionedInput.open(FileSystems.of(path, conf), path)) {
      fileLength = file.length();
      int length = Integer.reverseBytes(Bytes.getInt(readEnd(file, TRAILER), 0));
      bytes = readEnd(file, Integer.toUnsignedLong(length) + TRAILER);
    }
  }

  private static byte[] readEnd(PositionedInput file, long count) throws IOException {
    if (count > Math.min(file.length(), Integer.MAX_VALUE - TRAILER)) {
      throw new CorruptFileException(file.name(), "it does not end in a Parquet footer");
    }
    byte[] end = new byte[(int) count];
    file.readFully(file.length() - count, end, 0, end.length);
    return end;
  }

  long fileLength() {
    return fileLength;
  }

  long checksum() {
    CRC32C checksum = new CRC32C();
    checksum.update(bytes);
    return checksum.getValue();
  }

  /** Parsed on first use, for a read of every row needs none of it. */
  List<BlockMetaData> groups() throws IOException {
    if (groups == null) {
      // Parquet 1.17 refuses every footer unless its options have a configuration.
      groups =
          new ParquetMetadataConverter(HadoopReadOptions.builder(conf).build())
              .readParquetMetadata(
                  new ByteArrayInputStream(bytes), ParquetMetadataConverter.NO_FILTER)
              .getBlocks();
    }
    return groups;
  }
}
