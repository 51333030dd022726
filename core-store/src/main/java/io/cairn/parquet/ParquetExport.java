package io.cairn.parquet;

import io.cairn.hfile.Compression;
import io.cairn.plan.Projection;
import io.cairn.plan.ScanSpec;
import io.cairn.plan.Source;
import io.cairn.plan.Workers;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Writes a source as a plain folder of Parquet files. Each file is sorted by row key, and the
 * files' names sort as their keys do. The folder appears, or changes, whole or not at all.
 *
 * <pre>{@code
 * ParquetExport.of(Cairn.source("/data/calls", conf)).writeTo(new Path("/data/out"), conf);
 * }</pre>
 */
public final class ParquetExport {
  /**
   * What the folder holds after an export. In the cell layout, a row is a cell.
   *
   * @param keptFiles how many of the files an incremental export left as they were
   * @param rejects the file that lists the bad records of the others, if they have any
   * @param unmapped the cells that the mapping left out of the files that were written
   */
  public record Summary(
      long rows,
      int files,
      long bytes,
      int keptFiles,
      long badRecords,
      @Nullable Path rejects,
      List<UnmappedColumn> unmapped) {}

  private final Source source;
  private final Selection selection;
  private final Output output;

  ParquetExport(Source source, Selection selection, Output output) {
    this.output = output;
    this.selection = selection;
    this.source = source;
  }

  /** What is exported. */
  public Source source() {
    return source;
  }

  /**
   * @hidden
   */
  public Selection selection() {
    return selection;
  }

  /**
   * @hidden
   */
  public Output output() {
    return output;
  }

  /** The rows of a typed table, or every version of the cells of anything else, with Snappy. */
  public static ParquetExport of(Source source) {
    ScanSpec spec =
        ScanSpec.all().withVersions(source.schema() == null ? ScanSpec.ALL_VERSIONS : 1);
    return new ParquetExport(
        source,
        new Selection(spec, Projection.of(source.schema()), false, List.of()),
        Output.DEFAULT);
  }

  /** Takes only these cells, as these columns. */
  public ParquetExport withScan(ScanSpec spec, Projection projection) {
    return new ParquetExport(source, new Selection(spec, projection, false, List.of()), output);
  }

  /** With another codec for the pages. */
  public ParquetExport withCompression(Compression compression) {
    return with(compression, output.replace(), output.incremental());
  }

  /** Whether an earlier output in the folder may be replaced. */
  public ParquetExport withReplace(boolean replace) {
    return with(output.compression(), replace, output.incremental());
  }

  /** Whether the files of an earlier export are kept where they are still right. */
  public ParquetExport withIncremental(boolean incremental) {
    return with(output.compression(), output.replace(), incremental);
  }

  private ParquetExport with(Compression compression, boolean replace, boolean incremental) {
    return new ParquetExport(
        source,
        selection,
        new Output(compression, output.fileBytes(), output.maxBadRecords(), replace, incremental));
  }

  /** Writes on all the cores of this process. */
  public Summary writeTo(Path folder, Configuration conf) throws IOException {
    return writeTo(folder, Workers.THREADS, conf);
  }

  /**
   * @hidden
   */
  public Summary writeTo(Path folder, Workers workers, Configuration conf) throws IOException {
    return new ExportRun(this, folder, conf).run(workers);
  }
}
