package io.cairn.parquet;

import io.cairn.fs.DurableFiles;
import io.cairn.fs.FileSystems;
import io.cairn.fs.Parallel;
import io.cairn.fs.StagedDirectory;
import io.cairn.hfile.Compression;
import io.cairn.plan.BatchReader;
import io.cairn.plan.Projection;
import io.cairn.plan.ScanPlan;
import io.cairn.plan.ScanSpec;
import io.cairn.plan.ScanSplit;
import io.cairn.plan.Source;
import io.cairn.schema.Column;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * Writes a source as a plain folder of Parquet files, on all cores. Each file is sorted by row key,
 * and the files' names sort as their keys do. The folder appears whole or not at all.
 *
 * <pre>{@code
 * ParquetExport.of(Cairn.source("/data/calls", conf)).writeTo(new Path("/data/out"), conf);
 * }</pre>
 *
 * @param replace whether a folder that is in the way may be replaced
 */
public record ParquetExport(
    Source source, ScanSpec spec, Projection projection, Compression compression, boolean replace) {
  private static final long LARGEST_ROW_GROUP = 128L << 20;

  /** What an export wrote. In the cell layout, a row is a cell. */
  public record Summary(long rows, int files, long bytes) {}

  /** The rows of a typed table, or every version of the cells of anything else, with Snappy. */
  public static ParquetExport of(Source source) {
    ScanSpec spec =
        ScanSpec.all().withVersions(source.schema() == null ? ScanSpec.ALL_VERSIONS : 1);
    return new ParquetExport(
        source, spec, Projection.of(source.schema()), Compression.SNAPPY, false);
  }

  public ParquetExport withScan(ScanSpec spec, Projection projection) {
    return new ParquetExport(source, spec, projection, compression, replace);
  }

  public ParquetExport withCompression(Compression compression) {
    return new ParquetExport(source, spec, projection, compression, replace);
  }

  public ParquetExport withReplace(boolean replace) {
    return new ParquetExport(source, spec, projection, compression, replace);
  }

  public Summary writeTo(Path folder, Configuration conf) throws IOException {
    PageCompressor.codecOf(compression);
    ScanPlan plan = ScanPlan.of(source, spec, projection);
    FileSystem fs = FileSystems.of(folder, conf);
    try (StagedDirectory staged = source.stageOutput(folder, conf, replace)) {
      List<Part> parts = Part.share(plan, staged.path(), conf);
      List<Long> rowCounts = Parallel.map(parts, part -> write(part, fs, conf));
      long rows = rowCounts.stream().mapToLong(Long::longValue).sum();
      int files = 0;
      long bytes = 0;
      for (int i = 0; i < parts.size(); i++) {
        // An empty export keeps one file, from which readers take the schema.
        if (rowCounts.get(i) > 0 || (rows == 0 && i == 0)) {
          files++;
          bytes += fs.getFileStatus(parts.get(i).file()).getLen();
        } else {
          fs.delete(parts.get(i).file(), false);
        }
      }
      staged.publish();
      return new Summary(rows, files, bytes);
    }
  }

  private long write(Part part, FileSystem fs, Configuration conf) throws IOException {
    // Every core holds a row group, and together they leave most of the heap alone.
    Runtime runtime = Runtime.getRuntime();
    long rowGroupBytes =
        Math.min(LARGEST_ROW_GROUP, runtime.maxMemory() / 4 / runtime.availableProcessors());
    List<Column> columns = projection.columns();
    Utf8Check utf8 = new Utf8Check(columns);
    long rows = 0;
    try (OutputStream out = DurableFiles.create(fs, part.file());
        BatchFileWriter writer =
            new BatchFileWriter(
                out, columns, new BatchFileWriter.Options(compression, rowGroupBytes, Set.of()))) {
      for (ScanSplit split : part.splits()) {
        try (BatchReader reader = split.openBatches(conf)) {
          while (reader.next()) {
            if (Thread.interrupted()) {
              throw new InterruptedIOException("the export was stopped");
            }
            utf8.check(reader.batch());
            writer.write(reader.batch());
            rows += reader.batch().size();
          }
        }
      }
      writer.finish(Map.of());
    }
    return rows;
  }
}
