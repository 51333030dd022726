package io.cairn.upkeep;

import io.cairn.cell.KeyRange;
import io.cairn.cell.KeyRanges;
import io.cairn.cell.SplitPoints;
import io.cairn.fs.FileSystems;
import io.cairn.hfile.CellExtra;
import io.cairn.hfile.HFileReader;
import io.cairn.hfile.ReadCounts;
import io.cairn.plan.ScanPlan;
import io.cairn.plan.ScanSpec;
import io.cairn.plan.ScanSplit;
import io.cairn.plan.Source;
import io.cairn.plan.SourceFile;
import io.cairn.plan.TableFile;
import io.cairn.plan.Workers;
import io.cairn.scan.CompactingScanner;
import io.cairn.scan.MergingScanner;
import io.cairn.scan.Pruning;
import io.cairn.scan.ReadRules;
import io.cairn.scan.Retention.KeepDeleted;
import io.cairn.scan.TimeRange;
import io.cairn.schema.CellAddress;
import io.cairn.schema.Column;
import io.cairn.table.Family;
import io.cairn.table.Rewrite;
import io.cairn.table.Slice;
import io.cairn.table.TableDescriptor;
import io.cairn.table.TableLayout;
import io.cairn.table.TableVersion;
import io.cairn.write.RegionWriter;
import io.cairn.write.RowCopy;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * The merge of some runs of one region, which any process can carry out. It is major if it takes
 * them all, and one rule serves both kinds: leave out what no cell outside the inputs needs.
 *
 * @param splits a scan of the region, which tells where it is best run
 * @param folder where its files go
 * @param bytes about how much it reads
 */
record Compaction(
    Path table,
    TableDescriptor descriptor,
    KeyRange region,
    List<Slice> inputs,
    List<ScanSplit> splits,
    Pruning pruning,
    boolean major,
    long bytes,
    Path folder)
    implements Workers.Job<Rewrite> {
  /**
   * @param oldestUnflushed no cell that is acknowledged but in no slice has an earlier timestamp
   */
  static Compaction of(
      TableLayout table,
      TableVersion version,
      KeyRange region,
      List<Run> runs,
      long now,
      long oldestUnflushed,
      Path folder) {
    List<Slice> inputs = runs.stream().flatMap(run -> run.slices().stream()).toList();
    Set<Slice> taken = Set.copyOf(inputs);
    List<Slice> others =
        version.slices().overlapping(region).stream().filter(s -> !taken.contains(s)).toList();
    Pruning pruning =
        new Pruning(
            now,
            others.stream().mapToLong(s -> s.timestamps().min()).reduce(oldestUnflushed, Math::min),
            others.stream().allMatch(slice -> slice.file().plain() || slice.write().anchored()));
    return new Compaction(
        table.root(),
        version.descriptor(),
        region,
        inputs,
        List.of(
            ScanPlan.of(Source.of(table, version), ScanSpec.all().withKeys(KeyRanges.of(region)))
                .whole()),
        pruning,
        others.isEmpty(),
        Run.bytes(runs),
        folder);
  }

  @Override
  public Rewrite run(Workers.Attempt attempt) throws IOException {
    Configuration conf = attempt.conf();
    Anchoring anchoring = new Anchoring(descriptor.families().size());
    ReadCounts read = new ReadCounts();
    try (CompactingScanner survivors = new CompactingScanner(stores(conf, read), pruning);
        RegionWriter writer =
            new RegionWriter(
                FileSystems.of(folder, conf),
                folder,
                descriptor.families(),
                SplitPoints.NONE,
                hasTags(conf) ? Set.of(CellExtra.TAGS) : Set.of(),
                RegionWriter.DEFAULT_FILE_BYTES)) {
      List<CellAddress> dropped = droppedColumns();
      // Rows would mislead: the inputs may have each of them many times over.
      new RowCopy(writer, () -> attempt.proceed((double) read.bytes() / bytes), anchoring)
          .copy(dropped.isEmpty() ? survivors : new DroppedColumns(survivors, dropped));
      return new Rewrite(
          region, inputs, writer.finish(), anchoring.holds(), survivors.newestDroppedMarker());
    }
  }

  private List<MergingScanner.Store> stores(Configuration conf, ReadCounts read) {
    List<MergingScanner.Store> stores = new ArrayList<>();
    for (Family family : Family.inCellOrder(descriptor.families())) {
      ReadRules rules = new ReadRules(family.retention(), 1, TimeRange.ALL, pruning.now());
      List<SliceInput> own =
          inputs.stream()
              .filter(slice -> slice.file().family().equals(family.name()))
              .map(
                  slice ->
                      new SliceInput(
                          fileOf(slice), slice.range().intersect(region), rules, conf, read))
              .toList();
      stores.add(new MergingScanner.Store(rules, own));
    }
    return stores;
  }

  private SourceFile fileOf(Slice slice) {
    return TableFile.of(new TableLayout(table), slice);
  }

  /** Only a put that is known to show may pass its row on to a presence cell. */
  private List<CellAddress> droppedColumns() {
    return descriptor.dropped().stream()
        .map(Column::address)
        .filter(cell -> descriptor.hasFamily(cell.family().toUtf8()))
        .filter(
            cell ->
                major
                    && descriptor.family(cell.family().toUtf8()).retention().keepDeleted()
                        == KeepDeleted.FALSE)
        .toList();
  }

  /** Room for tags costs every cell something, so a file has it only if an input uses it. */
  private boolean hasTags(Configuration conf) throws IOException {
    for (Slice slice : inputs) {
      if (!slice.file().plain()) {
        try (HFileReader reader = fileOf(slice).open(conf)) {
          if (reader.info().hasTags()) {
            return true;
          }
        }
      }
    }
    return false;
  }
}
