package io.cairn.parquet;

import io.cairn.hfile.Compression;
import io.cairn.schema.Column;
import io.cairn.schema.ColumnVector;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.hadoop.ColumnChunkPageWriteStore;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.schema.MessageType;

/**
 * Writes column batches as one Parquet file. Pages are encoded here, a vector at a time;
 * parquet-hadoop adds headers, checksums, page indexes and the footer.
 */
public final class BatchFileWriter implements Closeable {
  /** Longer bounds are cut short. Uncut, those above 4 KB would be left out. */
  private static final int LONGEST_BOUND = 256;

  /**
   * How a file is written.
   *
   * @param rowGroupBytes a row group ends when it takes this much memory, or when its values would,
   *     for a reader may hold them all
   * @param bloomColumns the names of the columns, none of them nested, that get a bloom filter
   */
  public record Options(Compression compression, long rowGroupBytes, Set<String> bloomColumns) {}

  private final List<Column> columns;
  private final Options options;
  private final MessageType schema;
  private final PageCompressor compressor;
  private final ParquetFileWriter file;
  private final ChunkWriter.Scratch scratch = new ChunkWriter.Scratch();
  private RowGroup group;

  /** The caller closes {@code out}, which {@link #finish} may already have done. */
  public BatchFileWriter(OutputStream out, List<Column> columns, Options options)
      throws IOException {
    this.columns = columns;
    this.options = options;
    this.schema = ParquetTypes.of(columns);
    this.compressor = new PageCompressor(options.compression());
    this.file =
        new ParquetFileWriter(
            new StreamFile(out),
            schema,
            ParquetFileWriter.Mode.CREATE,
            options.rowGroupBytes(),
            /* maxPaddingSize= */ 0,
            ParquetProperties.DEFAULT_COLUMN_INDEX_TRUNCATE_LENGTH,
            LONGEST_BOUND,
            /* pageWriteChecksumEnabled= */ true);
    this.group = new RowGroup();
    file.start();
  }

  /** Appends one or more rows, given as a vector for each column. */
  public void write(List<ColumnVector> vectors, int rows) throws IOException {
    group.write(vectors, rows);
    long buffered = group.chunks.stream().mapToLong(ChunkWriter::bufferedBytes).sum();
    if (Math.max(buffered, group.valueBytes) >= options.rowGroupBytes()) {
      endRowGroup();
    }
  }

  /** About the memory that the values of some rows take. */
  public static long bytesOf(List<ColumnVector> vectors, int rows) {
    return vectors.stream().mapToLong(vector -> bytesOf(vector, rows)).sum();
  }

  private static long bytesOf(ColumnVector vector, int rows) {
    long bytes = vector.dataLength() + (long) rows * vector.type().width();
    for (int part = 0; part < vector.type().parts().size(); part++) {
      bytes += bytesOf(vector.part(part), vector.partRows(rows));
    }
    return bytes;
  }

  /** The rows of the row group that is open. */
  public long groupRows() {
    return group.rows;
  }

  /** Ends the row group, unless it is empty. */
  public void endRowGroup() throws IOException {
    if (group.rows > 0) {
      group.flush();
      group = new RowGroup();
    }
  }

  /** About how long the file would be if it ended now. */
  long length() throws IOException {
    return file.getPos() + group.chunks.stream().mapToLong(ChunkWriter::storedBytes).sum();
  }

  /** Writes the footer, with these keys and values in it. */
  public void finish(Map<String, String> metadata) throws IOException {
    endRowGroup();
    file.end(metadata);
  }

  @Override
  public void close() {
    compressor.release();
  }

  private final class RowGroup {
    private final ColumnChunkPageWriteStore pages =
        new ColumnChunkPageWriteStore(
            compressor,
            schema,
            HeapByteBufferAllocator.getInstance(),
            ParquetProperties.DEFAULT_COLUMN_INDEX_TRUNCATE_LENGTH);
    private final List<ChunkWriter> chunks = schema.getColumns().stream().map(this::open).toList();
    private long rows;
    private long valueBytes;

    private ChunkWriter open(ColumnDescriptor leaf) {
      boolean filtered = options.bloomColumns().contains(leaf.getPath()[0]);
      return new ChunkWriter(leaf, pages.getPageWriter(leaf), scratch, filtered);
    }

    void write(List<ColumnVector> vectors, int size) throws IOException {
      Iterator<ChunkWriter> leaves = chunks.iterator();
      for (int column = 0; column < vectors.size(); column++) {
        ColumnVector vector = vectors.get(column);
        if (vector.type().isNested()) {
          for (NestedLeaf leaf : NestedLeaf.allOf(vector, columns.get(column).isNullable())) {
            leaves.next().writeNested(leaf, size);
          }
        } else {
          leaves.next().writeRows(vector, size);
        }
      }
      rows += size;
      valueBytes += bytesOf(vectors, size);
    }

    void flush() throws IOException {
      file.startBlock(rows);
      for (ChunkWriter chunk : chunks) {
        chunk.finish(file);
      }
      pages.flushToFileWriter(file);
      file.endBlock();
    }
  }
}
