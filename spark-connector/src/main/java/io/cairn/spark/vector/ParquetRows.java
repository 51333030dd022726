package io.cairn.spark.vector;

import static java.util.Objects.requireNonNull;

import io.cairn.error.CairnException;
import io.cairn.error.Failures;
import io.cairn.fs.FileSystems;
import io.cairn.mirror.MirrorSplit;
import io.cairn.mirror.StoredRows;
import io.cairn.spark.engine.SparkTypes;
import java.io.Closeable;
import java.io.IOException;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.apache.spark.sql.execution.datasources.parquet.ParquetReadSupport;
import org.apache.spark.sql.execution.datasources.parquet.VectorizedParquetRecordReader;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/**
 * The Parquet file of a mirror's part, a batch at a time, through Spark's vectorized reader.
 *
 * <p>No type of Parquet's may appear here: the deployable jar relocates those that Cairn names, and
 * the reader takes Spark's own. So it is told everything through Hadoop's split and settings.
 */
final class ParquetRows implements Closeable {
  /** What the reader requires to be set, whatever the session says of its own Parquet files. */
  private static final Map<String, String> SETTINGS =
      Map.of(
          "parquet.read.support.class", ParquetReadSupport.class.getName(),
          "parquet.page.verify-checksum.enabled", "true",
          "spark.sql.caseSensitive", "true",
          "spark.sql.legacy.parquet.nanosAsLong", "false",
          "spark.sql.parquet.binaryAsString", "false",
          "spark.sql.parquet.fieldId.read.enabled", "false",
          "spark.sql.parquet.inferTimestampNTZ.enabled", "false",
          "spark.sql.parquet.int96AsTimestamp", "false");

  /** Dates and times are stored as they are, in the calendar that Spark uses. */
  private static final String NO_REBASE = "CORRECTED";

  private final MirrorSplit split;
  private final StoredRows stored;
  private final TaskAttemptContext context;
  private final int capacity;
  private @Nullable VectorizedParquetRecordReader reader;
  private long first;
  private long end;

  ParquetRows(MirrorSplit split, StoredRows stored, int capacity, Configuration conf) {
    this.split = split;
    this.stored = stored;
    this.capacity = capacity;
    // The context has a copy of the configuration.
    this.context = new TaskAttemptContextImpl(conf, new TaskAttemptID());
    SETTINGS.forEach(context.getConfiguration()::set);
    // Hadoop would take a ${...} in a column's name for a variable.
    String columns = SparkTypes.of(split.storedColumns()).json().replace("$", "\\u0024");
    context.getConfiguration().set(ParquetReadSupport.SPARK_ROW_REQUESTED_SCHEMA(), columns);
  }

  /** The number of the first row of the current batch. */
  long first() {
    return first;
  }

  /** The number of the row after it. */
  long end() {
    return end;
  }

  /** It may be another object after a move. */
  ColumnarBatch batch() {
    return requireNonNull(reader).resultBatch();
  }

  /** Moves on to the batch that holds a row. Row groups on the way are not read. */
  void moveTo(long row) {
    try {
      StoredRows.Group group = row == end ? StoredRows.Group.FIRST : stored.groupOf(row);
      if (reader == null || group.firstRow() > end) {
        open(group);
      }
      while (end <= row) {
        if (!requireNonNull(reader).nextBatch()) {
          throw new IOException("it ends before row " + row);
        }
        first = end;
        end += batch().numRows();
      }
    } catch (IOException | RuntimeException e) {
      throw new CairnException(
          "cannot read %s of the mirror: %s"
              .formatted(FileSystems.display(split.rowsFile()), Failures.describe(e)),
          e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CairnException("interrupted", e);
    }
  }

  /** The reader takes a group when it gets there, so it is given all from this one on. */
  private void open(StoredRows.Group group) throws IOException, InterruptedException {
    close();
    VectorizedParquetRecordReader opened =
        new VectorizedParquetRecordReader(
            /* convertTz= */ null,
            NO_REBASE,
            "UTC",
            NO_REBASE,
            "UTC",
            /* useOffHeap= */ false,
            capacity);
    reader = opened;
    long length = split.part().length() - group.offset();
    opened.initialize(
        new FileSplit(split.rowsFile(), group.offset(), length, new String[0]), context);
    opened.resultBatch();
    end = group.firstRow();
  }

  @Override
  public void close() throws IOException {
    Closeable closing = reader;
    reader = null;
    if (closing != null) {
      closing.close();
    }
  }
}
