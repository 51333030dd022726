package io.cairn.mirror;

import io.cairn.cell.ByteView;
import io.cairn.cell.KeyRange;
import io.cairn.cell.KeyRanges;
import io.cairn.fs.DurableFiles;
import io.cairn.fs.FileSystems;
import io.cairn.hfile.Compression;
import io.cairn.parquet.BatchFileWriter;
import io.cairn.plan.BatchReader;
import io.cairn.plan.Expiry;
import io.cairn.plan.Projection;
import io.cairn.plan.ScanSplit;
import io.cairn.plan.SliceFile;
import io.cairn.plan.Workers;
import io.cairn.scan.TimeRange;
import io.cairn.schema.Column;
import io.cairn.schema.ColumnBatch;
import io.cairn.schema.ColumnType;
import io.cairn.schema.ColumnVector;
import io.cairn.schema.Schema;
import io.cairn.table.MirrorPart;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.zip.CRC32C;
import java.util.zip.CheckedOutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * Writes one part of a mirror into a folder, from neighbouring splits, which read {@link
 * #withRawKey}.
 */
record PartJob(Path folder, long version, Schema schema, @Override List<ScanSplit> splits)
    implements Workers.Job<MirrorPart> {
  /** Small groups let statistics skip more, and a key range waste less. */
  static final int GROUP_ROWS = 1 << 17;

  /** Of values as they are in memory, for a reader may hold all those of a group. */
  private static final long GROUP_BYTES = 64L << 20;

  private static final BatchFileWriter.Options OPTIONS =
      new BatchFileWriter.Options(Compression.SNAPPY, GROUP_BYTES, Set.of());

  /** The row key as it is stored, and then the columns outside it. */
  static Projection withRawKey(Schema schema) {
    int longest = schema.columns().stream().mapToInt(one -> one.name().length()).max().orElse(0);
    String key = "k".repeat(longest + 1);
    List<Column> columns = new ArrayList<>(List.of(Column.of(key, ColumnType.BINARY)));
    schema.columns().stream().filter(column -> !column.isKey()).forEach(columns::add);
    return Projection.of(Schema.of(columns, key));
  }

  /** From the first to the last row that the files may hold. */
  private KeyRange range() {
    return new KeyRanges(
            splits.stream()
                .flatMap(
                    split ->
                        split.files().stream()
                            .map(file -> file.range().intersect(split.keys().span())))
                .toList())
        .span();
  }

  @Override
  public MirrorPart run(Workers.Attempt attempt) throws IOException {
    Configuration conf = attempt.conf();
    FileSystem fs = FileSystems.of(folder, conf);
    String name = UUID.randomUUID().toString().replace("-", "");
    Path rowsFile = FileSystems.child(folder, name + MirrorPart.ROWS_SUFFIX);
    Path keysFile = FileSystems.child(folder, name + MirrorPart.KEYS_SUFFIX);
    long rows;
    CRC32C checksum = new CRC32C();
    try (OutputStream out = new CheckedOutputStream(DurableFiles.create(fs, rowsFile), checksum);
        BatchFileWriter values = new BatchFileWriter(out, schema.columns(), OPTIONS);
        KeyIndexWriter keys = new KeyIndexWriter(DurableFiles.create(fs, keysFile))) {
      Copy copy = new Copy(values, keys);
      for (ScanSplit split : splits) {
        copy.add(split, attempt);
      }
      values.finish(Map.of());
      rows = keys.finish();
    }
    Footer footer = new Footer(rowsFile, conf);
    return new MirrorPart(
        name,
        range(),
        version,
        schema,
        rows,
        footer.fileLength(),
        checksum.getValue(),
        footer.checksum(),
        newestTimestamp(),
        steadyTimes(conf));
  }

  private long newestTimestamp() {
    return splits.stream()
        .flatMap(split -> split.files().stream())
        .mapToLong(file -> ((SliceFile) file).slice().timestamps().max())
        .max()
        .orElseThrow();
  }

  private TimeRange steadyTimes(Configuration conf) throws IOException {
    TimeRange all = TimeRange.ALL;
    for (ScanSplit split : splits) {
      TimeRange one = Expiry.steadyTimes(split, conf);
      all = all.intersect(one);
    }
    return all;
  }

  private final class Copy {
    private final BatchFileWriter values;
    private final KeyIndexWriter keys;
    private long groupRows;
    private long groupBytes;

    Copy(BatchFileWriter values, KeyIndexWriter keys) {
      this.values = values;
      this.keys = keys;
    }

    void add(ScanSplit split, Workers.Attempt attempt) throws IOException {
      try (BatchReader reader = split.openBatches(attempt.conf())) {
        ColumnBatch batch = reader.batch();
        KeyColumns keyColumns = new KeyColumns(schema, batch.capacity());
        List<ColumnVector> vectors = new ArrayList<>();
        for (int position = 0, read = 1; position < schema.size(); position++) {
          boolean inKey = schema.column(position).isKey();
          vectors.add(inKey ? keyColumns.vector(position) : batch.vector(read++));
        }
        while (reader.next()) {
          attempt.proceed();
          keyColumns.clear();
          for (int row = 0; row < batch.size(); row++) {
            ByteView key = batch.vector(0).getBytes(row);
            keys.add(key);
            keyColumns.decode(key, row);
          }
          write(vectors, batch.size());
        }
      }
    }

    private void write(List<ColumnVector> vectors, int rows) throws IOException {
      values.write(vectors, rows);
      groupRows += rows;
      groupBytes += vectors.stream().mapToLong(vector -> bytesOf(vector, rows)).sum();
      if (groupRows >= GROUP_ROWS || groupBytes >= GROUP_BYTES) {
        values.endRowGroup();
        groupRows = 0;
        groupBytes = 0;
      }
    }

    private static long bytesOf(ColumnVector vector, int rows) {
      return vector.dataLength()
          + (long) rows * vector.type().width()
          + IntStream.range(0, vector.type().parts().size())
              .mapToLong(part -> bytesOf(vector.part(part), vector.partRows(rows)))
              .sum();
    }
  }
}
