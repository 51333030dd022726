package io.cairn.mirror;

import static java.util.Objects.requireNonNull;

import io.cairn.cell.CellCursor;
import io.cairn.cell.KeyRange;
import io.cairn.cell.KeyRanges;
import io.cairn.fs.Parallel;
import io.cairn.plan.Projection;
import io.cairn.plan.ScanSpec;
import io.cairn.plan.SliceFile;
import io.cairn.plan.Source;
import io.cairn.table.Mirror;
import io.cairn.table.MirrorPart;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;

/**
 * What a refresh has to do.
 *
 * @param stale the parts that are to go
 * @param due the rows that are to be copied: those of the stale parts, and those that no part has
 */
record Staleness(List<MirrorPart> stale, KeyRanges due) {
  /** A part this small is copied again with its region, so that appends do not pile up parts. */
  private static final long SMALL_PART = 1 << 20;

  /** Looks at the parts that hold any of some keys, and at the keys that no part holds. */
  static Staleness of(Source table, KeyRanges keys, long now, Configuration conf)
      throws IOException {
    Mirror mirror = requireNonNull(table.version()).mirror();
    List<MirrorPart> parts = mirror.overlapping(keys);
    KeyRanges gaps = keys.intersect(rangesOf(parts).complement());
    List<MirrorPart> outdated = select(parts, part -> isOutdated(part, table, now, conf));
    List<KeyRange> uncopied =
        select(
            table.regions().overlapping(gaps).stream()
                .flatMap(one -> gaps.intersect(one).ranges().stream())
                .toList(),
            gap -> holdRows(filesIn(gap, table, now), gap, conf));
    KeyRanges needed = rangesOf(outdated).union(new KeyRanges(uncopied));

    KeyRanges regions = new KeyRanges(table.regions().overlapping(needed));
    Stream<MirrorPart> small =
        mirror.overlapping(regions).stream().filter(part -> part.length() < SMALL_PART);
    List<MirrorPart> stale = Stream.concat(outdated.stream(), small).distinct().toList();

    // Stretches with no rows are taken along, so that what lies on their two sides can be one part.
    KeyRanges copied = needed.union(rangesOf(stale));
    KeyRanges free = rangesOf(mirror.overlapping(regions)).complement().intersect(keys);
    List<KeyRange> due = copied.union(free.intersect(regions)).ranges();
    return new Staleness(stale, new KeyRanges(due.stream().filter(copied::overlaps).toList()));
  }

  /** Those that have not wholly expired. */
  private static List<SliceFile> filesIn(KeyRange range, Source table, long now) {
    ScanSpec spec = ScanSpec.all().withNow(now);
    return table.slices(KeyRanges.of(range)).stream()
        .filter(file -> file.mayAffect(spec.rulesFor(table.family(file.family()))))
        .toList();
  }

  private static boolean isOutdated(MirrorPart part, Source table, long now, Configuration conf)
      throws IOException {
    List<SliceFile> changes =
        filesIn(part.range(), table, now).stream()
            .filter(file -> !part.reflects(file.slice()))
            .toList();
    return !part.isSteadyAt(now)
        || !hasJustItsColumns(part, table)
        || holdRows(changes, part.range(), conf);
  }

  /** The values of a dropped column are to go from the disk too. */
  private static boolean hasJustItsColumns(MirrorPart part, Source table) {
    return StoredColumns.of(part, Projection.of(table.schema()))
        .filter(columns -> columns.size() == part.schema().size())
        .isPresent();
  }

  /** A file of two rows may span many ranges in which it has none. */
  private static boolean holdRows(List<SliceFile> files, KeyRange range, Configuration conf)
      throws IOException {
    for (SliceFile file : files) {
      try (CellCursor cells =
          file.open(conf).intoCursor(KeyRanges.of(range.intersect(file.range())))) {
        if (cells.next()) {
          return true;
        }
      }
    }
    return false;
  }

  private static KeyRanges rangesOf(List<MirrorPart> parts) {
    return new KeyRanges(parts.stream().map(MirrorPart::range).toList());
  }

  private static <T> List<T> select(List<T> items, Parallel.Work<T, Boolean> test)
      throws IOException {
    List<Boolean> passed = Parallel.map(items, test);
    return IntStream.range(0, items.size()).filter(passed::get).mapToObj(items::get).toList();
  }
}
