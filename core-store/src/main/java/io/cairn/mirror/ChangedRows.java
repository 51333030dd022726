package io.cairn.mirror;

import io.cairn.cell.ByteString;
import io.cairn.cell.ByteView;
import io.cairn.cell.Cell;
import io.cairn.plan.BatchReader;
import io.cairn.plan.Projection;
import io.cairn.scan.MergingScanner;
import io.cairn.scan.Qualifiers;
import io.cairn.schema.BadValueException;
import io.cairn.schema.Column;
import io.cairn.schema.ColumnVector;
import io.cairn.schema.Schema;
import io.cairn.schema.ValueCodec;
import io.cairn.table.Family;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** What a merge has made of some changed rows. Columns are those of the scan, in its order. */
public final class ChangedRows {
  private record Target(
      int column, String name, ByteString qualifier, long word, ValueCodec codec) {}

  private final Schema schema;
  private final long standInTime;
  private final ColumnVector[] values;
  private final KeyColumns keyColumns;
  private final boolean wantsKey;

  /** For each family, its wanted columns in the order of their qualifiers. */
  private final Target[][] targets;

  private final boolean[] exists;
  private final boolean[] keepsAny;
  private final boolean[][] keeps;
  private final ByteView key = new ByteView();

  ChangedRows(MirrorSplit split) {
    Projection projection = split.reading().projection();
    // A fresh part needs no room.
    int capacity =
        split.files().isEmpty() ? 0 : BatchReader.capacityFor(projection.positions().size());
    this.schema = split.schema();
    this.standInTime = split.part().newestTimestamp();
    this.keyColumns = new KeyColumns(schema, capacity);
    this.wantsKey = projection.columns().stream().anyMatch(Column::isKey);
    this.values =
        projection.positions().stream()
            .map(
                at ->
                    schema.column(at).isKey()
                        ? keyColumns.vector(at)
                        : new ColumnVector(schema.column(at).type(), capacity))
            .toArray(ColumnVector[]::new);
    this.targets =
        split.reading().families().stream()
            .map(family -> targets(projection.columns(), family))
            .toArray(Target[][]::new);
    this.exists = new boolean[capacity];
    this.keepsAny = new boolean[capacity];
    this.keeps = new boolean[values.length][capacity];
  }

  private static Target[] targets(List<Column> columns, Family family) {
    List<Target> targets = new ArrayList<>();
    for (int i = 0; i < columns.size(); i++) {
      Column column = columns.get(i);
      if (!column.isKey() && column.address().family().equals(family.bytes())) {
        ByteString qualifier = column.address().qualifier();
        long word = Qualifiers.word(qualifier.view());
        targets.add(new Target(i, column.name(), qualifier, word, ValueCodec.of(column)));
      }
    }
    targets.sort(Comparator.comparing(Target::qualifier));
    return targets.toArray(Target[]::new);
  }

  int capacity() {
    return exists.length;
  }

  /** The sorted qualifiers of the wanted columns of a family. */
  List<ByteString> qualifiers(int family) {
    return Stream.of(targets[family]).map(Target::qualifier).toList();
  }

  /**
   * Takes the merged cells of the keys from {@code first} on, and returns the number of the key at
   * which it had no more room. Only the {@code overlaid} rows have stand-ins.
   */
  int fill(MergingScanner cells, ChangedKeys keys, int first, BitSet overlaid) throws IOException {
    clear();
    long bytes = 0;
    int row = first - 1;
    while (cells.nextFamily()) {
      if (cells.startsRow()) {
        do {
          row++;
        } while (!keys.key(row, key).contentEquals(cells.cell().row()));
        if (bytes >= BatchReader.FULL_BYTES) {
          return row;
        }
        if (wantsKey) {
          keyColumns.decode(key, row);
        }
      }
      bytes += readFamily(cells, row, overlaid.get(row));
    }
    return keys.size();
  }

  private void clear() {
    Stream.of(values).forEach(ColumnVector::clear);
    keyColumns.clear();
    Arrays.fill(exists, false);
    Arrays.fill(keepsAny, false);
    for (boolean[] column : keeps) {
      Arrays.fill(column, false);
    }
  }

  private long readFamily(MergingScanner cells, int row, boolean overlaid) throws IOException {
    Target[] wanted = targets[cells.family()];
    long bytes = 0;
    int next = 0;
    long leastWord;
    do {
      Cell cell = cells.cell();
      boolean standIn = overlaid && cell.timestamp() == standInTime;
      exists[row] |= !standIn;
      int order = 1;
      while (next < wanted.length && (order = compare(cells, wanted[next])) > 0) {
        next++;
      }
      if (order == 0 && standIn) {
        keeps[wanted[next++].column()][row] = true;
        keepsAny[row] = true;
      } else if (order == 0) {
        bytes += decode(wanted[next++], cells.resolved(), row);
      }
      // Any cell shows that the row exists. From then on, only the wanted ones matter.
      leastWord =
          !exists[row]
              ? Qualifiers.LEAST_WORD
              : next < wanted.length ? wanted[next].word() : Long.MAX_VALUE;
    } while (cells.nextInFamily(leastWord));
    return bytes;
  }

  private static int compare(MergingScanner cells, Target target) {
    return cells.word() != target.word()
        ? Long.compare(cells.word(), target.word())
        : cells.cell().qualifier().compare(target.qualifier());
  }

  private int decode(Target target, Cell cell, int row) {
    try {
      target.codec().decode(cell.value(), values[target.column()], row);
    } catch (BadValueException e) {
      throw schema.badCell(cell, target.name(), e);
    }
    return cell.value().length();
  }

  /** False if the row has been deleted. */
  public boolean exists(int row) {
    return exists[row];
  }

  /** Whether a column still has the value of the stored row. If not, it is in {@link #values}. */
  public boolean keeps(int row, int column) {
    return keeps[column][row];
  }

  public boolean keepsAny(int row) {
    return keepsAny[row];
  }

  public ColumnVector values(int column) {
    return values[column];
  }
}
