package io.cairn.parquet;

import static java.util.stream.Collectors.joining;

import io.cairn.cell.ByteString;
import io.cairn.cell.ByteView;
import io.cairn.cell.Bytes;
import io.cairn.cell.Utf8Validator;
import io.cairn.error.CairnException;
import io.cairn.error.Names;
import io.cairn.schema.Column;
import io.cairn.schema.ColumnBatch;
import io.cairn.schema.ColumnType;
import io.cairn.schema.ColumnVector;
import io.cairn.schema.ValueText;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A Parquet string is UTF-8, and strict readers refuse a whole file for one that is not. A cell
 * that a mapping calls a string can hold any bytes.
 */
final class Utf8Check {
  private final List<Column> columns;
  private final int checked;
  private final MisfitLog misfits;
  private final Utf8Validator utf8 = new Utf8Validator();

  /** Checks the first {@code checked} of a batch's columns, which include the whole key. */
  Utf8Check(List<Column> columns, int checked, MisfitLog misfits) {
    this.columns = columns;
    this.checked = checked;
    this.misfits = misfits;
  }

  /** Reports each bad string, and marks it as {@link io.cairn.plan.Misfits} says. */
  void check(ColumnBatch batch) {
    for (int column = 0; column < checked; column++) {
      ColumnVector vector = batch.vector(column);
      if (isPlainlyValid(vector)) {
        continue;
      }
      for (int row = 0; row < batch.size(); row++) {
        if (!misfits.hasBadKey(row) && !isValid(vector, row)) {
          reject(batch, columns.get(column), vector, row);
        }
      }
    }
  }

  private void reject(ColumnBatch batch, Column column, ColumnVector vector, int row) {
    CairnException fault =
        new CairnException(
            "column %s of row %s is not UTF-8, as a Parquet string must be; map it as BINARY"
                .formatted(Names.quote(column.name()), key(batch, row)));
    if (column.isKey()) {
      misfits.badKey(fault, vector.getBytes(row), row);
    } else if (column.isWholeFamily()) {
      for (int entry = vector.offset(row);
          entry < vector.offset(row) + vector.length(row);
          entry++) {
        ColumnVector bad = isValid(vector.keys(), entry) ? vector.values() : vector.keys();
        if (!vector.keys().isNull(entry) && !isValid(bad, entry)) {
          misfits.badCell(fault, bytesOf(bad, entry));
          vector.keys().setNull(entry);
        }
      }
    } else {
      misfits.badCell(fault, bytesOf(vector, row));
      vector.setNull(row);
    }
  }

  private static ByteView bytesOf(ColumnVector vector, int row) {
    return vector.type().isNested()
        ? ByteString.utf8(ValueText.format(vector, row)).view()
        : vector.getBytes(row);
  }

  private static boolean isPlainlyValid(ColumnVector vector) {
    if (vector.type().isNested()) {
      return IntStream.range(0, vector.type().parts().size())
          .allMatch(part -> isPlainlyValid(vector.part(part)));
    }
    return !vector.type().equals(ColumnType.STRING)
        || Bytes.isAscii(vector.data(), 0, vector.dataLength());
  }

  private boolean isValid(ColumnVector vector, int row) {
    if (vector.isNull(row)) {
      return true;
    }
    ColumnType type = vector.type();
    if (!type.isNested()) {
      return type.kind() != ColumnType.Kind.STRING || utf8.isValid(vector.getBytes(row));
    }
    int first = type.isStruct() ? row : vector.offset(row);
    int end = first + (type.isStruct() ? 1 : vector.length(row));
    boolean valid = true;
    for (int part = 0; part < type.parts().size(); part++) {
      for (int at = first; at < end; at++) {
        valid &= isValid(vector.part(part), at);
      }
    }
    return valid;
  }

  private String key(ColumnBatch batch, int row) {
    return IntStream.range(0, columns.size())
        .filter(column -> columns.get(column).isKey())
        .mapToObj(batch::vector)
        .map(
            key ->
                key.type().width() == 0 ? key.getBytes(row).toString() : ValueText.format(key, row))
        .collect(joining(", "));
  }
}
