package io.cairn.memstore;

import io.cairn.cell.FlatRow;
import io.cairn.scan.CompactingScanner;
import io.cairn.scan.FlatInput;
import io.cairn.scan.Layer;
import io.cairn.scan.MergingScanner;
import io.cairn.scan.Pruning;
import io.cairn.scan.ReadRules;
import io.cairn.scan.TimeRange;
import io.cairn.table.Family;
import io.cairn.table.TableVersion;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;

/**
 * Drops from a row what a compaction of that row alone would: deleted, expired and excess cells,
 * but no marker that may hide a cell elsewhere.
 *
 * @param spareVersions how many versions to keep beyond those that a family asks for
 * @param newestStoredMarker no file has a later marker of one version, which would uncover the next
 */
public record Thinning(
    List<Family> families, long now, int spareVersions, long newestStoredMarker) {
  /** Deleting a column's newest versions uncovers older ones until a flush, as in HBase. */
  private static final int SPARE_VERSIONS_IN_MEMORY = 16;

  /** For a row in a memstore. It lets nothing expire, so every replay of a log does the same. */
  public static Thinning inMemory(List<Family> families) {
    return new Thinning(families, 0, SPARE_VERSIONS_IN_MEMORY, Long.MIN_VALUE);
  }

  public static Thinning forFlush(TableVersion version, long now) {
    long newestMarker =
        version.slices().stream()
            .filter(slice -> !slice.file().plain() && !slice.write().anchored())
            .mapToLong(slice -> slice.timestamps().max())
            .reduce(Long.MIN_VALUE, Math::max);
    return new Thinning(version.descriptor().families(), now, 0, newestMarker);
  }

  public FlatRow apply(FlatRow row) {
    if (row.isPlain()) {
      return row;
    }
    boolean dropsExcess = row.oldestTimestamp() > newestStoredMarker;
    List<MergingScanner.Store> stores =
        Family.inCellOrder(families).stream().map(family -> storeOf(family, row)).toList();
    try {
      FlatRow left =
          FlatRow.collect(
              new CompactingScanner(stores, new Pruning(now, Long.MIN_VALUE, dropsExcess)));
      return left == null ? FlatRow.empty(row.key()) : left;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private MergingScanner.Store storeOf(Family family, FlatRow row) {
    int versions =
        (int) Math.min(Integer.MAX_VALUE, (long) family.retention().versions() + spareVersions);
    ReadRules rules =
        new ReadRules(family.retention().withVersions(versions), versions, TimeRange.ALL, now);
    return new MergingScanner.Store(
        rules, List.of(new FlatInput(row, family.bytes(), Layer.NEWEST)));
  }
}
