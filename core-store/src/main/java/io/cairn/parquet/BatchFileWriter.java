package io.cairn.parquet;

import io.cairn.schema.Column;
import io.cairn.schema.ColumnBatch;
import io.cairn.schema.ColumnVector;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.hadoop.ColumnChunkPageWriteStore;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.schema.MessageType;

/**
 * Writes column batches as one Parquet file. Pages are encoded here, a vector at a time;
 * parquet-hadoop adds headers, checksums, page indexes and the footer.
 */
final class BatchFileWriter {
  /** Longer bounds are cut short. Uncut, those above 4 KB would be left out. */
  private static final int LONGEST_BOUND = 256;

  private final List<Column> columns;
  private final MessageType schema;
  private final PageCompressor compressor;
  private final long rowGroupBytes;
  private final ParquetFileWriter file;
  private final ChunkWriter.Scratch scratch = new ChunkWriter.Scratch();
  private RowGroup group;

  /** The caller closes {@code out}, which {@link #finish} may already have done. */
  BatchFileWriter(
      OutputStream out, List<Column> columns, CompressionCodecName codec, long rowGroupBytes)
      throws IOException {
    this.columns = columns;
    this.schema = ParquetTypes.of(columns);
    this.compressor = new PageCompressor(codec);
    this.rowGroupBytes = rowGroupBytes;
    this.file =
        new ParquetFileWriter(
            new StreamFile(out),
            schema,
            ParquetFileWriter.Mode.CREATE,
            rowGroupBytes,
            /* maxPaddingSize= */ 0,
            ParquetProperties.DEFAULT_COLUMN_INDEX_TRUNCATE_LENGTH,
            LONGEST_BOUND,
            /* pageWriteChecksumEnabled= */ true);
    this.group = new RowGroup();
    file.start();
  }

  /** Appends a batch that is not empty. */
  void write(ColumnBatch batch) throws IOException {
    group.write(batch);
    if (group.bufferedBytes() >= rowGroupBytes) {
      group.flush();
      group = new RowGroup();
    }
  }

  void finish() throws IOException {
    if (group.rows > 0) {
      group.flush();
    }
    file.end(Map.of());
  }

  private final class RowGroup {
    private final ColumnChunkPageWriteStore pages =
        new ColumnChunkPageWriteStore(
            compressor,
            schema,
            HeapByteBufferAllocator.getInstance(),
            ParquetProperties.DEFAULT_COLUMN_INDEX_TRUNCATE_LENGTH);
    private final List<ChunkWriter> chunks =
        schema.getColumns().stream()
            .map(leaf -> new ChunkWriter(leaf, pages.getPageWriter(leaf), scratch))
            .toList();
    private long rows;

    void write(ColumnBatch batch) throws IOException {
      Iterator<ChunkWriter> leaves = chunks.iterator();
      for (int column = 0; column < batch.columnCount(); column++) {
        ColumnVector vector = batch.vector(column);
        if (vector.type().isNested()) {
          for (NestedLeaf leaf : NestedLeaf.allOf(vector, columns.get(column).isNullable())) {
            leaves.next().writeNested(leaf, batch.size());
          }
        } else {
          leaves.next().writeRows(vector, batch.size());
        }
      }
      rows += batch.size();
    }

    long bufferedBytes() {
      return chunks.stream().mapToLong(ChunkWriter::bufferedBytes).sum();
    }

    void flush() throws IOException {
      for (ChunkWriter chunk : chunks) {
        chunk.finish();
      }
      file.startBlock(rows);
      pages.flushToFileWriter(file);
      file.endBlock();
    }
  }
}
