package io.cairn.parquet;

import io.cairn.cell.ByteString;
import io.cairn.cell.ByteView;
import io.cairn.cell.KeyRange;
import io.cairn.cell.KeyRanges;
import io.cairn.fs.DurableFiles;
import io.cairn.fs.FileSystems;
import io.cairn.plan.Expiry;
import io.cairn.plan.ScanSplit;
import io.cairn.plan.Workers;
import io.cairn.scan.TimeRange;
import io.cairn.schema.Column;
import io.cairn.schema.ColumnBatch;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Writes the rows of a key range into the scratch folder: as one file, and another, between rows,
 * whenever one is full.
 *
 * @param regionStarts those in the range; see {@link ExportOrigin#splits}
 */
record PartJob(
    Recipe recipe,
    KeyRange range,
    ScanSplit split,
    @Nullable List<ByteString> regionStarts,
    long now,
    Path scratch)
    implements Workers.Job<PartJob.Result> {
  private static final long LARGEST_ROW_GROUP = 128L << 20;

  /**
   * What an attempt made.
   *
   * @param rejects the name of its file of bad records, if it had any
   */
  record Result(List<Part> parts, String rejects, String firstFault, UnmappedColumns unmapped)
      implements Serializable {}

  @Override
  public List<ScanSplit> splits() {
    return List.of(split);
  }

  @Override
  public Result run(Workers.Attempt attempt) throws IOException {
    FileSystem fs = FileSystems.of(scratch, attempt.conf());
    String rejects = UUID.randomUUID().toString();
    List<Part> parts = new ArrayList<>();
    try (MisfitLog misfits = new MisfitLog(fs, new Path(scratch, rejects), recipe.maxBadRecords());
        Shape.Batches rows = recipe.shape().open(split, misfits, attempt.conf())) {
      for (KeyRange rest = range; ; ) {
        Part part = writeFile(rest, rows, misfits, fs, attempt);
        parts.add(part);
        if (part.range().equals(rest)) {
          return new Result(parts, rejects, misfits.firstFault(), misfits.unmappedColumns());
        }
        rest = new KeyRange(part.range().stop(), range.stop());
      }
    }
  }

  private Part writeFile(
      KeyRange rest, Shape.Batches rows, MisfitLog misfits, FileSystem fs, Workers.Attempt attempt)
      throws IOException {
    Shape shape = recipe.shape();
    List<Column> columns = shape.columns();
    Path file = new Path(scratch, UUID.randomUUID().toString());
    long rowGroupBytes = Math.min(LARGEST_ROW_GROUP, attempt.heapBytes() / 4);
    var options =
        new BatchFileWriter.Options(recipe.compression(), rowGroupBytes, shape.keyNames());
    long badBefore = misfits.badCount();
    long count = 0;
    KeyRange held = rest;
    try (OutputStream out = DurableFiles.create(fs, file);
        BatchFileWriter writer = new BatchFileWriter(out, columns, options)) {
      for (boolean full = false; rows.next(full); ) {
        attempt.proceed();
        ColumnBatch batch = rows.batch();
        if (batch.size() > 0) {
          writer.write(
              IntStream.range(0, columns.size()).mapToObj(batch::vector).toList(), batch.size());
          count += batch.size();
          full = writer.length() >= recipe.fileBytes();
        }
        ByteView nextRow = full ? rows.nextRow() : null;
        if (nextRow != null) {
          held = new KeyRange(rest.start(), nextRow.copy());
          break;
        }
      }
      long bad = misfits.badCount() - badBefore;
      ExportOrigin origin = recipe.statesOrigin() ? origin(held, attempt) : null;
      writer.finish(new Footer(shape.layout(), count, bad, recipe.table(), origin).toMetadata());
    }
    return new Part(
        file.getName(),
        held,
        count,
        misfits.badCount() - badBefore,
        fs.getFileStatus(file).getLen());
  }

  private ExportOrigin origin(KeyRange held, Workers.Attempt attempt) throws IOException {
    ScanSplit read = split.narrow(KeyRanges.of(held));
    return new ExportOrigin(
        held,
        regionStarts == null
            ? null
            : regionStarts.stream().filter(key -> held.contains(key.view())).toList(),
        recipe.digest(read, attempt.conf()),
        recipe.tracksExpiry() ? Expiry.steadyTimes(read, attempt.conf()) : TimeRange.at(now));
  }
}
