package io.cairn.schema;

/** Moves single values between vectors. */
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
}
