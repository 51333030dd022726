package io.cairn.spark.engine;

import io.cairn.cell.ByteBuilder;
import io.cairn.schema.ColumnType;
import io.cairn.schema.ColumnVector;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.unsafe.Platform;
import org.apache.spark.unsafe.types.UTF8String;

/** Copies Spark's internal values into Cairn's vectors. */
public final class SparkValues {
  private SparkValues() {}

  /** Sets a row of a vector from a value of a row or an array, which has the vector's type. */
  public static void set(SpecializedGetters from, int ordinal, ColumnVector into, int row) {
    if (from.isNullAt(ordinal)) {
      into.setNull(row);
      return;
    }
    ColumnType type = into.type();
    switch (type.kind()) {
      case BOOLEAN -> into.setLong(row, from.getBoolean(ordinal) ? 1 : 0);
      case TINYINT -> into.setLong(row, from.getByte(ordinal));
      case SMALLINT -> into.setLong(row, from.getShort(ordinal));
      case INT, DATE -> into.setLong(row, from.getInt(ordinal));
      case BIGINT, TIMESTAMP -> into.setLong(row, from.getLong(ordinal));
      case FLOAT -> into.setFloat(row, from.getFloat(ordinal));
      case DOUBLE -> into.setDouble(row, from.getDouble(ordinal));
      case DECIMAL ->
          setDecimal(from.getDecimal(ordinal, type.precision(), type.scale()), into, row);
      case STRING -> setString(from, ordinal, into, row);
      case BINARY -> {
        byte[] bytes = from.getBinary(ordinal);
        into.setBytes(row, bytes, 0, bytes.length);
      }
      case ARRAY -> setArray(from.getArray(ordinal), into, row);
      case MAP -> setMap(from.getMap(ordinal), into, row);
      case STRUCT -> setStruct(from.getStruct(ordinal, type.parts().size()), into, row);
    }
  }

  private static void setDecimal(Decimal value, ColumnVector into, int row) {
    ColumnType type = into.type();
    if (type.isLongBacked()
        && value.scale() == type.scale()
        && value.precision() <= type.precision()) {
      into.setLong(row, value.toUnscaledLong());
    } else {
      into.setDecimal(row, value.toJavaBigDecimal());
    }
  }

  private static void setString(SpecializedGetters from, int ordinal, ColumnVector into, int row) {
    // Making a UTF8String costs more than the copy. The field is an offset above a length.
    if (from instanceof UnsafeRow unsafe && unsafe.getBaseObject() instanceof byte[] array) {
      long place = unsafe.getLong(ordinal);
      long offset = unsafe.getBaseOffset() - Platform.BYTE_ARRAY_OFFSET + (place >> Integer.SIZE);
      into.setBytes(row, array, (int) offset, (int) place);
      return;
    }
    UTF8String value = from.getUTF8String(ordinal);
    ByteBuilder bytes = into.startBytes(row);
    value.writeToMemory(
        bytes.reserve(value.numBytes()), (long) Platform.BYTE_ARRAY_OFFSET + bytes.length());
    bytes.setLength(bytes.length() + value.numBytes());
    into.endBytes(row);
  }

  private static void setArray(ArrayData elements, ColumnVector into, int row) {
    into.startNested(row);
    for (int i = 0; i < elements.numElements(); i++) {
      set(elements, i, into.part(0), into.addEntry(row));
    }
  }

  private static void setMap(MapData entries, ColumnVector into, int row) {
    ArrayData keys = entries.keyArray();
    ArrayData values = entries.valueArray();
    into.startNested(row);
    for (int i = 0; i < keys.numElements(); i++) {
      int entry = into.addEntry(row);
      set(keys, i, into.keys(), entry);
      set(values, i, into.values(), entry);
    }
  }

  private static void setStruct(InternalRow fields, ColumnVector into, int row) {
    into.startNested(row);
    for (int field = 0; field < into.type().parts().size(); field++) {
      set(fields, field, into.part(field), row);
    }
  }
}
