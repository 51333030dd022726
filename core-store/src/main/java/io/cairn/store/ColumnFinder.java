package io.cairn.store;

import io.cairn.api.KeyValue;
import io.cairn.cell.ByteString;
import io.cairn.cell.ByteView;
import io.cairn.cell.Cell;
import io.cairn.cell.FlatCursor;
import io.cairn.error.Names;
import io.cairn.error.UsageException;
import io.cairn.schema.BadValueException;
import io.cairn.schema.CellAddress;
import io.cairn.schema.Column;
import io.cairn.schema.ColumnVector;
import io.cairn.schema.Schema;
import io.cairn.schema.ValueCodec;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;

/**
 * Decodes a single row's cells into the first row of some vectors, by schema position. Threads may
 * share it.
 */
final class ColumnFinder {
  private final Schema schema;

  /** In the order of their cells. Several columns may share one. */
  private final Target[] targets;

  private final Spare<ColumnVector[]> scratch = new Spare<>(this::newVectors);

  /** A family or a qualifier, with the first bytes that nearly always settle a comparison. */
  private record Name(ByteString bytes, long prefix, int length) {
    Name(ByteString bytes) {
      this(bytes, bytes.view().prefix(), bytes.length());
    }

    /** Positive if the other comes later. */
    int orderOf(ByteView other) {
      int order = Long.compareUnsigned(other.prefix(), prefix);
      return order != 0 || (length <= Long.BYTES && other.length() == length)
          ? order
          : other.compare(bytes);
    }
  }

  private record Target(Name family, Name qualifier, int position, ValueCodec codec) {
    boolean isBefore(Cell cell) {
      return compare(cell) > 0;
    }

    int compare(Cell cell) {
      int order = family.orderOf(cell.family());
      return order != 0 ? order : qualifier.orderOf(cell.qualifier());
    }
  }

  ColumnFinder(Schema schema) {
    this.schema = schema;
    List<Target> all = new ArrayList<>();
    for (int i = 0; i < schema.size(); i++) {
      Column column = schema.column(i);
      if (column.isWholeFamily()) {
        throw new UsageException(
            "column %s stands for a whole family: read that as raw cells"
                .formatted(Names.quote(column.name())));
      }
      if (!column.isKey()) {
        CellAddress cell = column.address();
        all.add(
            new Target(
                new Name(cell.family()), new Name(cell.qualifier()), i, ValueCodec.of(column)));
      }
    }
    all.sort(
        Comparator.<Target, ByteString>comparing(it -> it.family().bytes())
            .thenComparing(it -> it.qualifier().bytes()));
    this.targets = all.toArray(Target[]::new);
  }

  ColumnVector[] newVectors() {
    return schema.types().stream()
        .map(type -> new ColumnVector(type, 1))
        .toArray(ColumnVector[]::new);
  }

  /** Of several versions it takes the first. Cells that no column has are left out. */
  void decode(FlatCursor cells, ColumnVector[] vectors) {
    Cell cell = begin(cells, vectors);
    for (int next = 0; next < targets.length && cells.next(); ) {
      next = decodeFrom(next, cell, vectors);
    }
  }

  /** Throws unless every version can be decoded. Cells that no column has go to {@code others}. */
  void check(FlatCursor cells, Consumer<Cell> others) {
    ColumnVector[] vectors = scratch.take();
    Cell cell = begin(cells, vectors);
    for (int first = 0; cells.next(); ) {
      first = skipTo(cell, first);
      if (decodeFrom(first, cell, vectors) == first) {
        others.accept(cell);
      }
    }
    scratch.leave(vectors);
  }

  private Cell begin(FlatCursor cells, ColumnVector[] vectors) {
    for (ColumnVector vector : vectors) {
      vector.clear();
    }
    schema.decodeKey(cells.cell().row(), vectors, 0);
    return cells.cell();
  }

  /** The first target from {@code first} on that is not before the cell. */
  private int skipTo(Cell cell, int first) {
    int low = first;
    int high = targets.length;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (targets[middle].isBefore(cell)) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  /** Decodes a cell for its targets from {@code first} on, and returns the place after them. */
  private int decodeFrom(int first, Cell cell, ColumnVector[] vectors) {
    int at = first;
    while (at < targets.length) {
      Target target = targets[at];
      int order = target.compare(cell);
      if (order < 0) {
        break;
      }
      if (order > 0) {
        at = skipTo(cell, at + 1);
      } else {
        decode(cell.row(), cell.value(), target, vectors);
        at++;
      }
    }
    return at;
  }

  void decode(ByteString row, KeyValue given, ColumnVector[] vectors) {
    Cell cell = new Cell();
    cell.row().set(row.view());
    cell.family().set(ByteString.utf8(given.family()).view());
    cell.qualifier().set(given.qualifier().view());
    cell.value().set(given.value().view());
    decodeFrom(0, cell, vectors);
  }

  private void decode(ByteView row, ByteView value, Target target, ColumnVector[] vectors) {
    try {
      target.codec().decode(value, vectors[target.position()], 0);
    } catch (BadValueException e) {
      throw schema.badCell(row, schema.column(target.position()), e);
    }
  }
}
