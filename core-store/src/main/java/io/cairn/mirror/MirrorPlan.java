package io.cairn.mirror;

import static java.util.stream.Collectors.partitioningBy;

import io.cairn.cell.KeyRange;
import io.cairn.cell.KeyRanges;
import io.cairn.plan.Projection;
import io.cairn.plan.ScanPlan;
import io.cairn.plan.ScanSpec;
import io.cairn.plan.SliceFile;
import io.cairn.plan.Source;
import io.cairn.scan.TimeRange;
import io.cairn.schema.Column;
import io.cairn.schema.Schema;
import io.cairn.table.Family;
import io.cairn.table.MirrorPart;
import io.cairn.table.TableVersion;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;

/**
 * The share of a scan that the mirror takes.
 *
 * @param splits in key order
 * @param parts how many parts hold wanted keys, whether or not they are read
 * @param rest what is left to the HFiles
 */
public record MirrorPlan(List<MirrorSplit> splits, int parts, ScanPlan rest) {
  /**
   * Divides a plan that was made from this source and spec. Opens no file, except the key index of
   * a part that is wanted only in part.
   */
  public static MirrorPlan of(
      Source source, ScanSpec spec, ScanPlan whole, MirrorUse use, Configuration conf)
      throws IOException {
    TableVersion version = source.version();
    List<MirrorPart> parts =
        version == null ? List.of() : version.mirror().overlapping(spec.keys());
    Projection projection = whole.projection();
    Schema schema = projection.schema();
    boolean showsTheRows =
        schema != null
            && schema.equals(source.schema())
            && spec.families().isEmpty()
            && spec.times().equals(TimeRange.ALL);
    if (parts.isEmpty() || use == MirrorUse.NEVER || !showsTheRows) {
      return new MirrorPlan(List.of(), parts.size(), whole);
    }
    MirrorSplit.Reading reading =
        new MirrorSplit.Reading(
            source.root(),
            Family.inCellOrder(source.families()),
            projection,
            whole.filter(),
            spec.now());
    Costs costs = new Costs(source, whole.families(), conf);
    List<MirrorSplit> splits = new ArrayList<>();
    for (MirrorPart part : parts) {
      Optional<List<Column>> columns = StoredColumns.of(part, projection);
      if (part.isSteadyAt(spec.now()) && columns.isPresent()) {
        MirrorSplit split =
            split(source, reading, part, columns.get(), spec.keys().intersect(part.range()));
        if (use == MirrorUse.ALWAYS || costs.favourMirror(split)) {
          splits.add(split);
        }
      }
    }
    List<KeyRange> taken = splits.stream().map(split -> split.part().range()).toList();
    return new MirrorPlan(splits, parts.size(), whole.without(taken));
  }

  /** Whether the mirror has all the rows, and gives them sooner than HFiles would give so many. */
  public boolean beatsLookups(Source source, double keys, Configuration conf) {
    return !splits.isEmpty()
        && rest.files().isEmpty()
        && new Costs(source, rest.families(), conf).favourMirrorToLookups(splits, keys);
  }

  private static MirrorSplit split(
      Source source,
      MirrorSplit.Reading reading,
      MirrorPart part,
      List<Column> columns,
      KeyRanges keys) {
    Map<Boolean, List<SliceFile>> files =
        source.slices(keys).stream()
            .filter(file -> file.mayAffect(reading.rules(file.family())))
            .collect(partitioningBy(file -> part.reflects(file.slice())));
    List<SliceFile> changes = files.getOrDefault(false, List.of());
    // The base is needed only beside changes, and would weigh on every task.
    List<SliceFile> base = changes.isEmpty() ? List.of() : files.getOrDefault(true, List.of());
    return new MirrorSplit(reading, part, columns, keys, changes, base);
  }
}
