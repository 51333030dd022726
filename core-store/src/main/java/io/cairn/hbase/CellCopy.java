package io.cairn.hbase;

import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteString;
import io.cairn.cell.Cell;
import io.cairn.cell.CellCursor;
import io.cairn.cell.CellType;
import io.cairn.cell.SplitPoints;
import io.cairn.error.CairnException;
import io.cairn.error.Names;
import io.cairn.hfile.CellExtra;
import io.cairn.plan.ScanPlan;
import io.cairn.plan.ScanSpec;
import io.cairn.plan.ScanSplit;
import io.cairn.plan.SliceFile;
import io.cairn.plan.Source;
import io.cairn.plan.Workers;
import io.cairn.schema.CellAddress;
import io.cairn.schema.Schema;
import io.cairn.write.RegionWriter;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Copies a range of a source's visible cells as they are. They stay in order, so it is one pass.
 */
record CellCopy(
    ScanSplit split,
    @Nullable Schema schema,
    List<CellAddress> dropped,
    String description,
    boolean deleteMarkers,
    LoadFiles files)
    implements Workers.Job<LoadFiles.Written> {
  private static final int PROGRESS_MASK = 0xFFF;

  static List<LoadFiles.Written> write(
      Source source, boolean deleteMarkers, LoadFiles files, Site site) throws IOException {
    ScanPlan plan = ScanPlan.of(source, ScanSpec.all().withVersions(ScanSpec.ALL_VERSIONS));

    List<ByteString> starts =
        site.splits(plan).stream().skip(1).map(split -> split.keys().span().start()).toList();
    return site.run(
        plan.splitsAt(shares(files, starts, site.slots(plan))).stream()
            .filter(split -> !split.files().isEmpty())
            .map(
                split ->
                    new CellCopy(
                        split,
                        source.schema(),
                        source.droppedCells(),
                        source.description(),
                        deleteMarkers,
                        files))
            .toList());
  }

  /** Cuts at the regions, and inside them only as often as it takes to keep the workers busy. */
  static SplitPoints shares(LoadFiles files, List<ByteString> candidates, int workers) {
    int candidatesPerShare = Math.max(1, candidates.size() / (2 * workers));
    return files.regions().union(SplitPoints.of(files.cutsAmong(candidates, candidatesPerShare)));
  }

  @Override
  public List<ScanSplit> splits() {
    return List.of(split);
  }

  @Override
  public LoadFiles.Written run(Workers.Attempt attempt) throws IOException {
    Path folder = files.newPlace();
    boolean untagged =
        split.files().stream()
            .allMatch(file -> file instanceof SliceFile it && it.slice().file().plain());
    Set<CellExtra> extras = schema != null && untagged ? Set.of() : Set.of(CellExtra.TAGS);
    try (CellCursor cells = open(attempt.conf());
        RegionWriter out = files.open(folder, extras, attempt.conf())) {
      long rows = 0;
      boolean rowHasValue = false;
      ByteBuilder rowWithNoCell = new ByteBuilder();
      for (int count = 0; cells.next(); count++) {
        Cell cell = cells.cell();
        if ((count & PROGRESS_MASK) == 0) {
          attempt.proceed();
        }
        if (cells.startsRow()) {
          requireNone(rowWithNoCell);
          out.startRow(cell.row());
          rowHasValue = false;
        }
        boolean copied = schema == null || !(Schema.isPresence(cell) || isDropped(cell));
        if (copied) {
          out.append(out.familyIndex(cell.family()), cell);
        }
        if (!rowHasValue && cell.type() == CellType.PUT) {
          rowWithNoCell.clear();
          if (copied) {
            rowHasValue = true;
            rows++;
          } else {
            rowWithNoCell.put(cell.row());
          }
        }
      }
      requireNone(rowWithNoCell);
      return new LoadFiles.Written(rows, folder, out.finish());
    }
  }

  /** With the presence cells, which show the rows that have no other. */
  private CellCursor open(Configuration conf) {
    CellCursor cells = split.openStoredCells(conf);
    return deleteMarkers ? new WithMarkers(cells, split.openMarkers(conf)) : cells;
  }

  private boolean isDropped(Cell cell) {
    for (int i = 0; i < dropped.size(); i++) {
      if (dropped.get(i).holds(cell)) {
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
                  description));
    }
  }
}
