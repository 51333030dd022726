package io.cairn.plan;

import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteString;
import io.cairn.scan.MergingScanner;
import io.cairn.scan.Qualifiers;
import io.cairn.schema.BadValueException;
import io.cairn.schema.CellAddress;
import io.cairn.schema.Column;
import io.cairn.schema.ColumnType;
import io.cairn.schema.ColumnVector;
import io.cairn.schema.Condition;
import io.cairn.schema.RowPredicates;
import io.cairn.schema.Schema;
import io.cairn.schema.ValueCodec;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Returns only the rows that pass a filter, and decodes the other columns only of those.
 *
 * <p>Of regular rows, the tested columns are decoded first, into vectors of their own. Any other
 * row is read as far as its last tested cell, and the bytes of other cells on the way are held
 * back. If it fails, the rest is stepped over and the next row takes its place in the batch.
 */
final class FilteredBatchReader extends RowBatchReader {
  /** Dropped rows leave bytes in the vectors, and a batch ends while these still fit a cache. */
  private static final int MOST_WASTED_BYTES = 256 << 10;

  private record Held(Column column, ColumnVector bytes, ValueCodec codec, ColumnVector values) {}

  private final IntPredicate test;
  private final boolean testsKey;
  private final ByteBuilder key = new ByteBuilder();

  // For regular rows. The probes are by schema position, and null for columns that are not tested.
  private final ColumnVector[] probes;
  private final ColumnVector[] usedProbes;
  private final RegularRows probed;
  private final IntPredicate probeTest;

  // Where the last tested cell is; the family is -1 if there is none.
  private final int lastFamily;
  private final long lastWord;

  // What is filled up to there.
  private final FamilyColumns[] earlyFamilies;
  private final ColumnVector[] earlyVectors;
  private final Held[] held;

  private long keptBytes;
  private long wastedBytes;

  /** The projection has every column that the filter tests. */
  FilteredBatchReader(
      MergingScanner scanner,
      Schema schema,
      Projection projection,
      List<ByteString> families,
      boolean hasPresence,
      Condition filter) {
    super(scanner, schema, projection, families, hasPresence, Misfits.FAIL);
    Set<Column> tested = filter.columns().mapToObj(schema::column).collect(Collectors.toSet());
    this.test = RowPredicates.of(filter, vectors);
    this.testsKey = tested.stream().anyMatch(Column::isKey);
    this.probes = new ColumnVector[schema.size()];
    for (int i = 0; i < probes.length; i++) {
      Column column = schema.column(i);
      if (column.isKey() ? testsKey : tested.contains(column)) {
        probes[i] = new ColumnVector(column.type(), batch.capacity());
      }
    }
    this.usedProbes = Stream.of(probes).filter(Objects::nonNull).toArray(ColumnVector[]::new);
    this.probed = new RegularRows(schema, families, probes, Misfits.FAIL);
    this.probeTest = RowPredicates.of(filter, probes);

    CellAddress last =
        tested.stream()
            .filter(column -> !column.isKey() && families.contains(column.address().family()))
            .map(Column::address)
            .max(Comparator.comparing(CellAddress::family).thenComparing(CellAddress::qualifier))
            .orElse(null);
    this.lastFamily = last == null ? -1 : families.indexOf(last.family());
    this.lastWord = last == null ? 0 : Qualifiers.word(last.qualifier().view());

    List<Column> columns = new ArrayList<>(schema.columns());
    List<Held> heldBack = new ArrayList<>();
    List<ColumnVector> filled = new ArrayList<>();
    ColumnVector[] early = vectors.clone();
    for (int i : projection.positions()) {
      Column column = schema.column(i);
      if (!column.isNullable() || families.indexOf(column.address().family()) > lastFamily) {
        continue;
      }
      // A string or a binary is its bytes, so it is held in its own vector.
      if (!tested.contains(column) && (column.type().width() > 0 || column.type().isNested())) {
        columns.set(i, new Column(column.name(), ColumnType.BINARY, column.cell()));
        early[i] = new ColumnVector(ColumnType.BINARY, batch.capacity());
        heldBack.add(new Held(column, early[i], ValueCodec.of(column), vectors[i]));
      }
      filled.add(early[i]);
    }
    Schema undecoded = new Schema(columns, schema.key());
    this.held = heldBack.toArray(Held[]::new);
    this.earlyVectors = filled.toArray(ColumnVector[]::new);
    this.earlyFamilies =
        families.subList(0, lastFamily + 1).stream()
            .map(family -> new FamilyColumns(undecoded, family, early, hasPresence, Misfits.FAIL))
            .toArray(FamilyColumns[]::new);
  }

  @Override
  int fill(int mostRows) throws IOException {
    int size = 0;
    do {
      batch.clear();
      beginBatch();
      for (Held cell : held) {
        cell.bytes().clear();
      }
      for (ColumnVector probe : usedProbes) {
        probe.clear();
      }
      keptBytes = 0;
      wastedBytes = 0;
      while (rowWaits
          && size < mostRows
          && keptBytes < FULL_BYTES
          && wastedBytes < MOST_WASTED_BYTES) {
        size += regular.take(mostRows - size) ? keepRegular(size) : keepsRow(size) ? 1 : 0;
      }
    } while (rowWaits && size == 0);
    return size;
  }

  /** Returns how many of the rows that were taken pass. */
  private int keepRegular(int firstRow) throws IOException {
    int taken = regular.rows();
    for (ColumnVector probe : usedProbes) {
      for (int i = 0; i < taken; i++) {
        probe.setNull(i);
      }
    }
    placeRegular(0);
    wastedBytes += probed.decode(regular, destinations);
    int kept = 0;
    for (int i = 0; i < taken; i++) {
      destinations[i] = probeTest.test(i) ? firstRow + kept++ : RegularRows.NOWHERE;
    }
    keptBytes += kept > 0 ? readRegular(firstRow, kept) : 0;
    rowWaits = scanner.nextFamily();
    return kept;
  }

  /** Reads up to the first cell of the next row. */
  private boolean keepsRow(int row) throws IOException {
    key.clear().put(scanner.cell().row());
    long bytes = testsKey ? readKey(key.view(), row) : 0;
    startMaps(row);
    boolean inRow = true;
    while (inRow && scanner.family() <= lastFamily) {
      long through = scanner.family() == lastFamily ? lastWord : Long.MAX_VALUE;
      bytes += earlyFamilies[scanner.family()].read(scanner, row, through);
      if (scanner.isInFamily()) {
        break;
      }
      inRow = nextFamilyOfRow();
    }
    if (!test.test(row)) {
      wastedBytes += bytes;
      drop(row, inRow);
      return false;
    }
    keptBytes += bytes + (wantsKey && !testsKey ? readKey(key.view(), row) : 0);
    decodeHeld(row);
    keptBytes += inRow ? readFamilies(row) : 0;
    return true;
  }

  private void decodeHeld(int row) {
    for (Held cell : held) {
      try {
        if (!cell.bytes().isNull(row)) {
          cell.codec().decode(cell.bytes().getBytes(row), cell.values(), row);
        }
      } catch (BadValueException e) {
        throw schema.badCell(key.view(), cell.column(), e);
      }
    }
  }

  private void drop(int row, boolean hasMoreCells) throws IOException {
    for (ColumnVector vector : earlyVectors) {
      vector.setNull(row);
    }
    for (boolean more = hasMoreCells; more; ) {
      more = scanner.nextInFamily(Long.MAX_VALUE) || nextFamilyOfRow();
    }
  }
}
