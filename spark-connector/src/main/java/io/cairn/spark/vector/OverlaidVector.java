package io.cairn.spark.vector;

import java.util.Arrays;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarArray;
import org.apache.spark.sql.vectorized.ColumnarMap;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Shows stored values and changed ones as one column, and copies neither. */
final class OverlaidVector extends ColumnVector {
  private final SparkVector changed;
  private final OverlaidVector[] fields;
  private ColumnVector stored;
  private int[] places = {};
  private int size;

  OverlaidVector(SparkVector changed) {
    super(changed.dataType());
    this.changed = changed;
    this.stored = changed;
    this.fields = new OverlaidVector[type instanceof StructType struct ? struct.size() : 0];
    Arrays.setAll(fields, field -> new OverlaidVector(changed.getChild(field)));
  }

  /** Each row's place is a row of {@code stored}, or the complement of a changed row. */
  void show(ColumnVector stored, int[] places, int size) {
    this.stored = stored;
    this.places = places;
    this.size = size;
    for (int field = 0; field < fields.length; field++) {
      fields[field].show(stored.getChild(field), places, size);
    }
  }

  @Override
  public boolean hasNull() {
    return numNulls() > 0;
  }

  @Override
  public int numNulls() {
    int count = 0;
    for (int row = 0; row < size; row++) {
      count += isNullAt(row) ? 1 : 0;
    }
    return count;
  }

  @Override
  public boolean isNullAt(int row) {
    int place = places[row];
    return place >= 0 ? stored.isNullAt(place) : changed.isNullAt(~place);
  }

  @Override
  public boolean getBoolean(int row) {
    int place = places[row];
    return place >= 0 ? stored.getBoolean(place) : changed.getBoolean(~place);
  }

  @Override
  public byte getByte(int row) {
    int place = places[row];
    return place >= 0 ? stored.getByte(place) : changed.getByte(~place);
  }

  @Override
  public short getShort(int row) {
    int place = places[row];
    return place >= 0 ? stored.getShort(place) : changed.getShort(~place);
  }

  @Override
  public int getInt(int row) {
    int place = places[row];
    return place >= 0 ? stored.getInt(place) : changed.getInt(~place);
  }

  @Override
  public long getLong(int row) {
    int place = places[row];
    return place >= 0 ? stored.getLong(place) : changed.getLong(~place);
  }

  @Override
  public float getFloat(int row) {
    int place = places[row];
    return place >= 0 ? stored.getFloat(place) : changed.getFloat(~place);
  }

  @Override
  public double getDouble(int row) {
    int place = places[row];
    return place >= 0 ? stored.getDouble(place) : changed.getDouble(~place);
  }

  @Override
  public @Nullable Decimal getDecimal(int row, int precision, int scale) {
    int place = places[row];
    return place >= 0
        ? stored.getDecimal(place, precision, scale)
        : changed.getDecimal(~place, precision, scale);
  }

  @Override
  public @Nullable UTF8String getUTF8String(int row) {
    int place = places[row];
    return place >= 0 ? stored.getUTF8String(place) : changed.getUTF8String(~place);
  }

  @Override
  public byte @Nullable [] getBinary(int row) {
    int place = places[row];
    return place >= 0 ? stored.getBinary(place) : changed.getBinary(~place);
  }

  @Override
  public @Nullable ColumnarArray getArray(int row) {
    int place = places[row];
    return place >= 0 ? stored.getArray(place) : changed.getArray(~place);
  }

  @Override
  public @Nullable ColumnarMap getMap(int row) {
    int place = places[row];
    return place >= 0 ? stored.getMap(place) : changed.getMap(~place);
  }

  @Override
  public OverlaidVector getChild(int ordinal) {
    return fields[ordinal];
  }

  /** The vectors belong to their readers. */
  @Override
  public void close() {}
}
