package io.cairn.mirror;

import io.cairn.error.CorruptFileException;
import io.cairn.fs.FileSystems;
import io.cairn.fs.PositionedInput;
import io.cairn.parquet.FileTail;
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

/** What a part's Parquet file says of its row groups, and what tells it from another file. */
final class Footer {

  private final Configuration conf;
  private final long fileLength;
  private final byte[] bytes;
  private @Nullable List<BlockMetaData> groups;

  Footer(Path path, Configuration conf) throws IOException {
    this.conf = conf;
    try (PositionedInput file = PositionedInput.open(FileSystems.of(path, conf), path)) {
      fileLength = file.length();
      byte[] tail = FileTail.read(file);
      if (tail == null) {
        throw new CorruptFileException(file.name(), "it does not end in a Parquet footer");
      }
      bytes = tail;
    }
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
