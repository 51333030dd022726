package io.cairn.schema;

import java.util.Arrays;

/** Copies and compares single values of vectors. */
public final class Vectors {
  private Vectors() {}

  /**
   * Copies a value to a row that is NULL, of a vector that holds it in the same way. An entry of a
   * map whose key has been made NULL is left out.
   */
  public static void copy(ColumnVector from, int fromRow, ColumnVector to, int toRow) {
    ColumnType type = from.type();
    if (from.isNull(fromRow)) {
      return;
    }
    if (type.isLongBacked()) {
      to.setLong(toRow, from.getLong(fromRow));
    } else if (!type.isNested()) {
      to.setBytes(toRow, from.getBytes(fromRow));
    } else if (type.isStruct()) {
      to.startNested(toRow);
      copyParts(from, fromRow, to, toRow);
    } else {
      to.startNested(toRow);
      int end = from.offset(fromRow) + from.length(fromRow);
      for (int entry = from.offset(fromRow); entry < end; entry++) {
        if (!type.isMap() || !from.keys().isNull(entry)) {
          copyParts(from, entry, to, to.addEntry(toRow));
        }
      }
    }
  }

  private static void copyParts(ColumnVector from, int fromRow, ColumnVector to, int toRow) {
    for (int part = 0; part < from.type().parts().size(); part++) {
      copy(from.part(part), fromRow, to.part(part), toRow);
    }
  }

  /** Compares two values of one type that is not nested, in the order of a {@link Condition}. */
  public static int compare(ColumnVector one, int row, ColumnVector other, int otherRow) {
    // Adding zero makes -0.0 into 0.0.
    return switch (one.type().kind()) {
      case FLOAT -> Float.compare(one.getFloat(row) + 0f, other.getFloat(otherRow) + 0f);
      case DOUBLE -> Double.compare(one.getDouble(row) + 0d, other.getDouble(otherRow) + 0d);
      case STRING, BINARY ->
          Arrays.compareUnsigned(
              one.data(),
              one.offset(row),
              one.offset(row) + one.length(row),
              other.data(),
              other.offset(otherRow),
              other.offset(otherRow) + other.length(otherRow));
      default ->
          one.type().isLongBacked()
              ? Long.compare(one.getLong(row), other.getLong(otherRow))
              : one.getDecimal(row).compareTo(other.getDecimal(otherRow));
    };
  }
}
