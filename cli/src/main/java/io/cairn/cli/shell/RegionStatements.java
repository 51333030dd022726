package io.cairn.cli.shell;

import io.cairn.cell.ByteString;
import io.cairn.cell.KeyRange;
import io.cairn.cell.KeyRanges;
import io.cairn.cell.SplitPoints;
import io.cairn.cli.print.Report;
import io.cairn.cli.shell.syntax.Value;
import io.cairn.cli.shell.syntax.Value.Kind;
import io.cairn.mr.Progress;
import io.cairn.plan.ThreadWorkers;
import io.cairn.table.Slice;
import io.cairn.table.TableVersion;
import io.cairn.upkeep.Occasion;
import io.cairn.upkeep.Upkeep;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The statements about regions and their files. Each returns when its work is done. */
record RegionStatements(Tables tables, Printer printer) {
  private static final String TARGET = "a table or a region";

  void flush(Arguments arguments) throws IOException {
    OpenTable table = withFamily(arguments).table();
    table.requireEnabled();
    table.settle();
  }

  void compact(Arguments arguments, Occasion occasion) throws IOException {
    Regions regions = withFamily(arguments);
    try (Progress progress = new Progress("compacting", printer.err())) {
      regions
          .table()
          .upkeep()
          .on(new ThreadWorkers(progress))
          .runDue(KeyRanges.of(regions.keys()), occasion);
    }
  }

  /** A family may be named, but a region's families are flushed and compacted together. */
  private Regions withFamily(Arguments arguments) throws IOException {
    Regions regions = Regions.named(arguments.next(TARGET), tables);
    Optional<Value> family = arguments.optional();
    arguments.end();
    if (family.isPresent()) {
      ColumnName.of(family.get(), regions.table().version().descriptor());
    }
    return regions;
  }

  void split(Arguments arguments) throws IOException {
    Regions regions = Regions.named(arguments.next(TARGET), tables);
    Optional<Value> given = arguments.optional();
    arguments.end();
    Upkeep upkeep = regions.table().upkeep();
    SplitPoints before = regions.table().version().regions();
    if (given.isPresent()) {
      ByteString key = RowKeys.ofSplit(given.get());
      if (!regions.keys().contains(key.view())) {
        throw given.get().mistake("this key is not in the region");
      } else if (before.keys().contains(key)) {
        throw given.get().mistake("a region begins at this key already");
      }
      upkeep.split(SplitPoints.of(List.of(key)));
    } else if (upkeep.halve(KeyRanges.of(regions.keys())).regions().equals(before)) {
      printer.note("nothing was split, as no region has more than one block: name a split key");
    }
  }

  void merge(Arguments arguments) throws IOException {
    List<Value> names = new ArrayList<>(arguments.rest("two or more regions"));
    Value last =
        names.isEmpty() ? arguments.next("two or more regions") : names.get(names.size() - 1);
    if (last.is(Kind.WORD) && names.size() > 1) {
      // HBase's flag to force the merge of regions that are not neighbours.
      names.remove(names.size() - 1).flag();
    }
    OpenTable table = Regions.one(names.get(0), tables).table();
    List<KeyRange> ranges = new ArrayList<>();
    for (Value name : names) {
      Regions region = Regions.one(name, tables);
      if (!region.table().name().equals(table.name())) {
        throw name.mistake("this region belongs to another table");
      }
      ranges.add(region.keys());
    }
    KeyRanges keys = new KeyRanges(ranges);
    if (ranges.stream().distinct().count() < 2 || keys.ranges().size() > 1) {
      throw last.mistake("only two or more regions that follow one another can be merged");
    }
    tables.find(table.name()).orElse(table).upkeep().merge(keys.span());
  }

  void list(Arguments arguments) throws IOException {
    OpenTable table = tables.get(arguments.last("a table"));
    TableVersion version = table.version();
    List<List<Object>> lines = new ArrayList<>();
    for (Regions region : Regions.each(table)) {
      List<Slice> slices = version.slices().overlapping(region.keys());
      long bytes = slices.stream().mapToLong(slice -> shareOf(slice, version)).sum();
      lines.add(
          List.of(
              region.name(),
              region.keys().start(),
              region.keys().stop(),
              Report.Figure.size(bytes),
              slices.size()));
    }
    new Report(printer.out())
        .table(List.of("REGION_NAME", "START_KEY", "END_KEY", "SIZE", "FILES"), lines);
    printer.count(lines.size());
  }

  /** After a split, regions share a file until they are compacted. */
  private static long shareOf(Slice slice, TableVersion version) {
    return slice.file().length()
        / version.regions().overlapping(KeyRanges.of(slice.range())).size();
  }

  void listSplits(Arguments arguments) throws IOException {
    SplitPoints regions = tables.get(arguments.last("a table")).version().regions();
    printer.line("Total number of splits = " + regions.rangeCount());
    for (ByteString key : regions.keys()) {
      printer.line(key.toString());
    }
  }
}
