package io.cairn.mirror;

import io.cairn.cell.KeyRange;
import io.cairn.cell.KeyRanges;
import io.cairn.fs.DurableFiles;
import io.cairn.fs.FileIds;
import io.cairn.fs.FileSystems;
import io.cairn.plan.BatchReader;
import io.cairn.plan.Expiry;
import io.cairn.plan.ScanSplit;
import io.cairn.plan.SliceFile;
import io.cairn.plan.Workers;
import io.cairn.scan.TimeRange;
import io.cairn.schema.Schema;
import io.cairn.table.MirrorPart;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.zip.CRC32C;
import java.util.zip.CheckedOutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * Writes one part of a mirror into a folder, from neighbouring splits, which read {@link
 * RowsWriter#input}.
 */
record PartJob(Path folder, long version, Schema schema, @Override List<ScanSplit> splits)
    implements Workers.Job<MirrorPart> {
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
    String name = FileIds.next();
    Path rowsFile = FileSystems.child(folder, name + MirrorPart.ROWS_SUFFIX);
    Path keysFile = FileSystems.child(folder, name + MirrorPart.KEYS_SUFFIX);
    long rows;
    CRC32C checksum = new CRC32C();
    try (OutputStream out = new CheckedOutputStream(DurableFiles.create(fs, rowsFile), checksum);
        RowsWriter values = new RowsWriter(out, schema);
        KeyIndexWriter keys = new KeyIndexWriter(DurableFiles.create(fs, keysFile))) {
      for (ScanSplit split : splits) {
        copy(split, values, keys, attempt);
      }
      values.finish();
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

  private static void copy(
      ScanSplit split, RowsWriter values, KeyIndexWriter keys, Workers.Attempt attempt)
      throws IOException {
    try (BatchReader reader = split.openBatches(attempt.conf())) {
      while (reader.next()) {
        attempt.proceed();
        values.add(reader.batch());
        for (int row = 0; row < reader.batch().size(); row++) {
          keys.add(RowsWriter.keyOf(reader.batch(), row));
        }
      }
    }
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
}
