package io.cairn.hbase;

import static java.util.stream.Collectors.groupingBy;

import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteString;
import io.cairn.cell.Cell;
import io.cairn.cell.CellCursor;
import io.cairn.cell.KeyRange;
import io.cairn.cell.KeyRanges;
import io.cairn.cell.SplitPoints;
import io.cairn.error.CairnException;
import io.cairn.error.Names;
import io.cairn.fs.Parallel;
import io.cairn.hbase.HFileExport.Writers;
import io.cairn.hbase.HFileExport.Written;
import io.cairn.hfile.CellExtra;
import io.cairn.plan.ScanPlan;
import io.cairn.plan.ScanSpec;
import io.cairn.plan.Source;
import io.cairn.schema.CellAddress;
import io.cairn.schema.Column;
import io.cairn.schema.Schema;
import io.cairn.write.RegionWriter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** Copies a source's visible cells as they are. They stay in order, so each range is one pass. */
final class CellCopy {
  private final Source source;
  private final @Nullable Schema schema;
  private final List<CellAddress> dropped;
  private final Configuration conf;
  private final ScanSpec spec = ScanSpec.all().withVersions(ScanSpec.ALL_VERSIONS);

  CellCopy(Source source, Configuration conf) {
    // Taken as untyped, a table shows its presence cells, and with them the rows that have no
    // other.
    this.source =
        new Source(
            source.description(),
            source.root(),
            source.families(),
            source.regions(),
            source.files(),
            source.mobOpener(),
            null);
    this.schema = source.schema();
    this.dropped =
        source.version() == null
            ? List.of()
            : source.version().descriptor().dropped().stream().map(Column::address).toList();
    this.conf = conf;
  }

  List<Written> write(SplitPoints regions, Writers writers) throws IOException {
    int workers = Runtime.getRuntime().availableProcessors();
    List<ByteString> starts =
        ScanPlan.of(source, spec).splits(conf, workers).stream()
            .skip(1)
            .map(split -> split.keys().span().start())
            .toList();
    return Parallel.map(shares(regions, starts, workers).ranges(), range -> copy(range, writers));
  }

  /** Cuts at the regions, and inside them only as often as it takes to keep the workers busy. */
  static SplitPoints shares(SplitPoints regions, List<ByteString> candidates, int workers) {
    int candidatesPerShare = Math.max(1, candidates.size() / (2 * workers));
    List<ByteString> cuts = new ArrayList<>(regions.keys());
    for (List<ByteString> inRegion :
        candidates.stream().collect(groupingBy(key -> regions.indexOf(key.view()))).values()) {
      int pieces = Math.min(LoadTarget.MOST_FILES, 1 + inRegion.size() / candidatesPerShare);
      cuts.addAll(evenly(inRegion, pieces));
    }
    return SplitPoints.of(cuts);
  }

  /** Those of some sorted keys that cut them into at most so many even pieces. */
  static List<ByteString> evenly(List<ByteString> keys, int pieces) {
    return IntStream.range(1, keys.isEmpty() ? 1 : pieces)
        .mapToObj(i -> keys.get((int) ((long) i * keys.size() / pieces)))
        .toList();
  }

  private Written copy(KeyRange range, Writers writers) throws IOException {
    ScanPlan plan = ScanPlan.of(source, spec.withKeys(KeyRanges.of(range)));
    try (CellCursor cells = plan.whole().openCells(conf);
        RegionWriter out = writers.open(schema == null ? Set.of(CellExtra.TAGS) : Set.of())) {
      long rows = 0;
      ByteBuilder rowWithNoCell = new ByteBuilder();
      while (cells.next()) {
        Cell cell = cells.cell();
        if (cells.startsRow()) {
          requireNone(rowWithNoCell);
          out.startRow(cell.row());
          rows++;
        }
        if (schema == null || !(Schema.isPresence(cell) || isDropped(cell))) {
          out.append(out.familyIndex(cell.family()), cell);
          rowWithNoCell.clear();
        } else if (cells.startsRow()) {
          rowWithNoCell.put(cell.row());
        }
      }
      requireNone(rowWithNoCell);
      return new Written(rows, out.finish());
    }
  }

  private boolean isDropped(Cell cell) {
    for (int i = 0; i < dropped.size(); i++) {
      CellAddress address = dropped.get(i);
      if (cell.qualifier().contentEquals(address.qualifier())
          && cell.family().contentEquals(address.family())) {
        return true;
      }
    }
    return false;
  }

  private void requireNone(ByteBuilder rowWithNoCell) {
    if (schema != null && !rowWithNoCell.isEmpty()) {
      throw new CairnException(
          "row %s of %s has no value outside its key, so HBase cannot hold it"
              .formatted(
                  Names.quote(schema.key().format(schema.columns(), rowWithNoCell.view())),
                  source.description()));
    }
  }
}
