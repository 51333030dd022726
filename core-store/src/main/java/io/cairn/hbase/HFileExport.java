package io.cairn.hbase;

import io.cairn.cell.SplitPoints;
import io.cairn.error.UsageException;
import io.cairn.fs.DurableFiles;
import io.cairn.fs.FileSystems;
import io.cairn.fs.StagedDirectory;
import io.cairn.hfile.CellExtra;
import io.cairn.plan.ScanPlan;
import io.cairn.plan.ScanSpec;
import io.cairn.plan.Source;
import io.cairn.schema.Schema;
import io.cairn.table.Family;
import io.cairn.table.NewFile;
import io.cairn.write.KeySample;
import io.cairn.write.RegionWriter;
import io.cairn.write.SplitChoice;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Writes a source as a folder for HBase's {@code completebulkload}, on all cores. The files are
 * copies that hold only what a read returns, no file crosses a region of the target, and the folder
 * appears whole or not at all.
 *
 * <pre>{@code
 * HFileExport.of(Cairn.source("/data/calls", conf))
 *     .withTarget(LoadTarget.like(Cairn.source("/hbase/.hbase-snapshot/calls", conf)))
 *     .writeTo(new Path("/staging/calls"), conf);
 * }</pre>
 *
 * @param mapping the bytes to write for each row, under the time of the export; without one, cells
 *     are copied with all their versions and timestamps
 * @param cairnKeys whether keys may be copied in Cairn's own encoding, which an HBase application
 *     would not expect
 * @param replace whether a folder that is in the way may be replaced
 */
public record HFileExport(
    Source source,
    LoadTarget target,
    @Nullable Schema mapping,
    boolean cairnKeys,
    boolean replace) {

  /** What an export wrote. */
  public record Summary(long rows, long cells, int files, long bytes) {}

  /** What one thread wrote. */
  record Written(long rows, List<NewFile> files) {}

  /** Opens a writer for one thread. */
  interface Writers {
    RegionWriter open(Set<CellExtra> extras);
  }

  /** For a table with the source's own regions and settings. */
  public static HFileExport of(Source source) {
    return new HFileExport(source, LoadTarget.of(source.regions()), null, false, false);
  }

  public HFileExport withTarget(LoadTarget target) {
    return new HFileExport(source, target, mapping, cairnKeys, replace);
  }

  public HFileExport withMapping(@Nullable Schema mapping) {
    return new HFileExport(source, target, mapping, cairnKeys, replace);
  }

  public HFileExport withCairnKeys(boolean cairnKeys) {
    return new HFileExport(source, target, mapping, cairnKeys, replace);
  }

  public HFileExport withReplace(boolean replace) {
    return new HFileExport(source, target, mapping, cairnKeys, replace);
  }

  /** Cuts the files at regions that the user chose. Even regions take a pass over the source. */
  public HFileExport withSplits(SplitChoice splits, Configuration conf) throws IOException {
    Schema keys = mapping == null ? source.schema() : mapping;
    SplitPoints regions =
        splits.resolve(keys, splits.needsSample(keys) ? sampleKeys(conf) : KeySample.EMPTY);
    return withTarget(
        new LoadTarget(regions, target.tableFamilies(), target.overrides(), target.zstdFraming()));
  }

  private KeySample sampleKeys(Configuration conf) throws IOException {
    if (mapping != null) {
      return new MappedCopy(source, mapping, conf).sampleKeys();
    }
    return ScanSample.of(
        ScanPlan.of(source, ScanSpec.all()),
        conf,
        (split, sampler) -> ScanSample.offerRows(split, sampler, conf));
  }

  public Summary writeTo(Path folder, Configuration conf) throws IOException {
    checkKeys();
    MappedCopy mapped = mapping == null ? null : new MappedCopy(source, mapping, conf);
    List<Family> families = target.settle(mapped == null ? source.families() : mapped.families());
    FileSystem fs = FileSystems.of(folder, conf);
    try (StagedDirectory staged = source.stageOutput(folder, conf, replace)) {
      for (Family family : families) {
        DurableFiles.createDirectories(fs, FileSystems.child(staged.path(), family.name()));
      }
      // No file is rolled for its size: HBase splits a large region, but refuses too many files.
      Writers writers =
          extras ->
              new RegionWriter(
                  fs, staged.path(), families, target.regions(), extras, Long.MAX_VALUE);
      List<Written> written =
          mapped == null
              ? new CellCopy(source, conf).write(target.regions(), writers)
              : mapped.write(writers);
      staged.publish();
      return summarize(written);
    }
  }

  private void checkKeys() {
    Schema schema = source.schema();
    if (mapping != null && cairnKeys) {
      throw new UsageException(
          "a mapping says how keys are encoded, so they cannot be Cairn's too");
    }
    if (mapping == null && !cairnKeys && schema != null && !schema.key().isPlainBytes()) {
      throw new UsageException(
          ("the key of %s (%s) is not one string, so HBase applications would not find its rows:"
                  + " give a mapping, or choose Cairn's key encoding")
              .formatted(source.description(), schema.keyText()));
    }
  }

  private static Summary summarize(List<Written> written) {
    List<NewFile> files = written.stream().flatMap(part -> part.files().stream()).toList();
    return new Summary(
        written.stream().mapToLong(Written::rows).sum(),
        files.stream().mapToLong(file -> file.summary().cellCount()).sum(),
        files.size(),
        files.stream().mapToLong(file -> file.summary().length()).sum());
  }
}
