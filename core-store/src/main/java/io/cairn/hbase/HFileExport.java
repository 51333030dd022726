package io.cairn.hbase;

import io.cairn.cell.SplitPoints;
import io.cairn.error.UsageException;
import io.cairn.fs.DurableFiles;
import io.cairn.fs.FileSystems;
import io.cairn.fs.StagedDirectory;
import io.cairn.plan.ScanPlan;
import io.cairn.plan.ScanSpec;
import io.cairn.plan.Source;
import io.cairn.plan.Workers;
import io.cairn.schema.Schema;
import io.cairn.table.Family;
import io.cairn.table.NewFile;
import io.cairn.write.KeySample;
import io.cairn.write.RegionWriter;
import io.cairn.write.SplitChoice;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Writes a source as a folder for HBase's {@code completebulkload}. The files are copies that hold
 * only what a read returns, no file crosses a region of the target, and the folder appears whole or
 * not at all.
 *
 * <pre>{@code
 * HFileExport.of(Cairn.source("/data/calls", conf))
 *     .withTarget(LoadTarget.like(Cairn.source("/hbase/.hbase-snapshot/calls", conf)))
 *     .writeTo(new Path("/staging/calls"), conf);
 * }</pre>
 *
 * <p>An instance never changes: each {@code with} method returns another.
 */
public final class HFileExport {
  /** What an export wrote. */
  public record Summary(long rows, long cells, int files, long bytes) {}

  private final Source source;
  private LoadTarget target;
  private SplitChoice splits = SplitChoice.NONE;
  private @Nullable Schema mapping;
  private boolean cairnKeys;
  private boolean deleteMarkers;
  private boolean replace;

  private HFileExport(Source source, LoadTarget target) {
    this.source = source;
    this.target = target;
  }

  /**
   * Copies cells with all their versions and timestamps, for a table with the source's regions and
   * settings.
   */
  public static HFileExport of(Source source) {
    return new HFileExport(source, LoadTarget.of(source.regions()));
  }

  private HFileExport with(Consumer<HFileExport> change) {
    HFileExport copy = new HFileExport(source, target);
    copy.splits = splits;
    copy.mapping = mapping;
    copy.cairnKeys = cairnKeys;
    copy.deleteMarkers = deleteMarkers;
    copy.replace = replace;
    change.accept(copy);
    return copy;
  }

  /** The table that the files are for. */
  public LoadTarget target() {
    return target;
  }

  /** For another table. */
  public HFileExport withTarget(LoadTarget target) {
    return with(copy -> copy.target = target);
  }

  /**
   * Cuts the files at regions that the user chose. Even regions take a pass over the source.
   *
   * @hidden
   */
  public HFileExport withSplits(SplitChoice splits) {
    return with(copy -> copy.splits = splits);
  }

  /** Writes each row in the bytes of a mapping, under the time of the export. */
  public HFileExport withMapping(@Nullable Schema mapping) {
    return with(copy -> copy.mapping = mapping);
  }

  /**
   * Whether keys may be copied in Cairn's own encoding, which an HBase application would not
   * expect.
   */
  public HFileExport withCairnKeys(boolean cairnKeys) {
    return with(copy -> copy.cairnKeys = cairnKeys);
  }

  /** Whether the files also carry the source's deletes and NULLs, as markers. */
  public HFileExport withDeleteMarkers(boolean deleteMarkers) {
    return with(copy -> copy.deleteMarkers = deleteMarkers);
  }

  /** Whether an earlier output in the folder may be replaced. */
  public HFileExport withReplace(boolean replace) {
    return with(copy -> copy.replace = replace);
  }

  /** Writes on all the cores of this process. */
  public Summary writeTo(Path folder, Configuration conf) throws IOException {
    return writeTo(folder, Workers.THREADS, conf);
  }

  /**
   * @hidden
   */
  public Summary writeTo(Path folder, Workers workers, Configuration conf) throws IOException {
    checkKeys();
    MappedCopy mapped = mapping == null ? null : new MappedCopy(source, mapping, deleteMarkers);
    List<Family> families = target.settle(mapped == null ? source.families() : mapped.families());
    FileSystem fs = FileSystems.of(folder, conf);
    // Attempts that lose may still be writing, so they get a folder that is never published.
    try (StagedDirectory staged = source.stageOutput(folder, conf, replace);
        StagedDirectory scratch = StagedDirectory.beside(fs, folder)) {
      Site site = new Site(workers, scratch.path(), conf);
      LoadFiles files = new LoadFiles(families, regions(mapped, site), scratch.path());
      List<LoadFiles.Written> written =
          mapped == null
              ? CellCopy.write(source, deleteMarkers, files, site)
              : mapped.write(files, site);
      for (Family family : families) {
        DurableFiles.createDirectories(fs, FileSystems.child(staged.path(), family.name()));
      }
      for (LoadFiles.Written part : written) {
        for (NewFile file : part.files()) {
          staged.moveIn(
              RegionWriter.path(part.folder(), file.family(), file.name()),
              file.family() + "/" + file.name());
        }
      }
      staged.publish();
      return summarize(written);
    }
  }

  private SplitPoints regions(@Nullable MappedCopy mapped, Site site) throws IOException {
    Schema keys = mapping == null ? source.schema() : mapping;
    if (!splits.isGiven()) {
      return target.regions();
    }
    if (!splits.needsSample(keys)) {
      return splits.resolve(keys, KeySample.EMPTY);
    }
    return splits.resolve(
        keys,
        mapped == null
            ? ScanSample.of(ScanPlan.of(source, ScanSpec.all()), ScanSample::offerRows, site)
            : mapped.sampleKeys(site));
  }

  private void checkKeys() {
    Schema schema = source.schema();
    if (mapping != null && cairnKeys) {
      throw new UsageException(
          "a mapping says how keys are encoded, so they cannot be Cairn's too");
    }
    if (mapping == null && !cairnKeys && schema != null) {
      HBaseKeys.requirePlain(schema);
    }
  }

  private static Summary summarize(List<LoadFiles.Written> written) {
    List<NewFile> files = written.stream().flatMap(part -> part.files().stream()).toList();
    return new Summary(
        written.stream().mapToLong(LoadFiles.Written::rows).sum(),
        files.stream().mapToLong(file -> file.summary().cellCount()).sum(),
        files.size(),
        files.stream().mapToLong(file -> file.summary().length()).sum());
  }
}
