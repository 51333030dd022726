package io.cairn.schema;

import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteView;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The values of one column for the rows of a batch. A row is NULL until it is set.
 *
 * <pre>
 * as a long   boolean (0 or 1), integers, float and double (IEEE bits), date (days from 1970),
 *             timestamp (microseconds from 1970), decimal of up to 18 digits (unscaled)
 * as bytes    string (UTF-8), binary, longer decimal (unscaled, big-endian two's complement)
 * as entries  array, map: {@link #length} rows of each {@link #part}, from {@link #offset}
 * as fields   struct: the same row of each {@link #part}, which counts only if the struct is there
 * </pre>
 */
public final class ColumnVector {
  private final ColumnType type;
  private boolean[] nulls;

  // Bytes and entries have their offset in the high half, and their length in the low half.
  private long[] longs;
  private final ByteBuilder bytes = new ByteBuilder();
  private final ByteView view = new ByteView();

  // One for each of the type's parts. Those of an array or a map grow as entries are added.
  private final ColumnVector[] parts;
  private int entryCount;

  /**
   * @hidden
   */
  public ColumnVector(ColumnType type, int capacity) {
    this.type = type;
    this.nulls = new boolean[capacity];
    this.longs = new long[capacity];
    this.parts = new ColumnVector[type.parts().size()];
    Arrays.setAll(parts, part -> new ColumnVector(type.parts().get(part), capacity));
    Arrays.fill(nulls, true);
  }

  /** The type of its values. */
  public ColumnType type() {
    return type;
  }

  /**
   * Makes every row NULL.
   *
   * @hidden
   */
  public void clear() {
    clear(nulls.length);
  }

  private void clear(int rows) {
    Arrays.fill(nulls, 0, rows, true);
    bytes.clear();
    for (ColumnVector part : parts) {
      part.clear(partRows(rows));
    }
    entryCount = 0;
  }

  /** Whether a row has no value. What the getters return for it then means nothing. */
  public boolean isNull(int row) {
    return nulls[row];
  }

  /** How many of the first {@code rows} rows are NULL. */
  public int nullCount(int rows) {
    int count = 0;
    for (int row = 0; row < rows; row++) {
      count += nulls[row] ? 1 : 0;
    }
    return count;
  }

  /** A value that is held as a long. */
  public long getLong(int row) {
    return longs[row];
  }

  /** A value of a float column. */
  public float getFloat(int row) {
    return Float.intBitsToFloat((int) longs[row]);
  }

  /** A value of a double column. */
  public double getDouble(int row) {
    return Double.longBitsToDouble(longs[row]);
  }

  /** The array behind all values that are held as bytes. Setting a value may replace it. */
  public byte[] data() {
    return bytes.array();
  }

  /** Where a value's bytes begin in {@link #data}, or its entries in the parts. */
  public int offset(int row) {
    return (int) (longs[row] >>> Integer.SIZE);
  }

  /** How many bytes or entries a value has. */
  public int length(int row) {
    return (int) longs[row];
  }

  /** The total size of the values that are held as bytes. */
  public int dataLength() {
    return bytes.length();
  }

  /** The vector of one of the type's {@linkplain ColumnType#parts parts}. */
  public ColumnVector part(int index) {
    return parts[index];
  }

  /**
   * How many rows of its parts are in use, when this vector has {@code rows}.
   *
   * @hidden
   */
  public int partRows(int rows) {
    return type.isStruct() ? rows : entryCount;
  }

  /** The keys of a map's entries, which are never NULL. */
  public ColumnVector keys() {
    return parts[0];
  }

  /** The values of a map's entries. */
  public ColumnVector values() {
    return parts[1];
  }

  /** A value's bytes, as one view that every call moves. */
  public ByteView getBytes(int row) {
    return view.set(data(), offset(row), length(row));
  }

  /**
   * The view that {@link #getBytes} moves, lent to whoever fills the vector.
   *
   * @hidden
   */
  public ByteView spareView() {
    return view;
  }

  /** A value of a decimal column. It allocates. */
  public BigDecimal getDecimal(int row) {
    return type.isLongBacked()
        ? BigDecimal.valueOf(longs[row], type.scale())
        : new BigDecimal(new BigInteger(data(), offset(row), length(row)), type.scale());
  }

  /**
   * A value as a Boolean, Byte, Short, Integer, Long, Float, Double, BigDecimal, String,
   * ByteString, LocalDate, Instant, List or Map; a struct is a Map by field name. It allocates: not
   * for scans.
   */
  public @Nullable Object getObject(int row) {
    return nulls[row] ? null : BoxedValues.get(this, row);
  }

  /**
   * @hidden
   */
  public void setNull(int row) {
    nulls[row] = true;
  }

  /**
   * @hidden
   */
  public void setLong(int row, long value) {
    nulls[row] = false;
    longs[row] = value;
  }

  /**
   * @hidden
   */
  public void setFloat(int row, float value) {
    setLong(row, Float.floatToRawIntBits(value));
  }

  /**
   * @hidden
   */
  public void setDouble(int row, double value) {
    setLong(row, Double.doubleToRawLongBits(value));
  }

  /**
   * @hidden
   */
  public void setBytes(int row, byte[] array, int offset, int length) {
    setLong(row, (long) bytes.length() << Integer.SIZE | length);
    bytes.put(array, offset, length);
  }

  /**
   * @hidden
   */
  public void setBytes(int row, ByteView value) {
    setBytes(row, value.array(), value.offset(), value.length());
  }

  /**
   * Gives a row the value of the one before, whose bytes it then shares.
   *
   * @hidden
   */
  public void repeat(int row) {
    setLong(row, longs[row - 1]);
  }

  /** Begins a value that the caller appends to the builder, and ends with {@link #endBytes}. */
  ByteBuilder startBytes(int row) {
    longs[row] = (long) bytes.length() << Integer.SIZE;
    return bytes;
  }

  void endBytes(int row) {
    setLong(row, longs[row] | (bytes.length() - offset(row)));
  }

  /**
   * Sets a struct whose fields are NULL, or an empty array or map, which {@link #addEntry} fills
   * until another row is started.
   *
   * @hidden
   */
  public void startNested(int row) {
    setLong(row, (long) entryCount << Integer.SIZE);
    if (type.isStruct()) {
      for (ColumnVector field : parts) {
        field.setNull(row);
      }
    }
  }

  /**
   * Adds an entry to an array or a map, and returns the row of the parts to be set for it.
   *
   * @hidden
   */
  public int addEntry(int row) {
    if (entryCount == parts[0].nulls.length) {
      growParts();
    }
    longs[row]++;
    return entryCount++;
  }

  private void growParts() {
    for (ColumnVector part : parts) {
      int filled = part.nulls.length;
      part.longs = Arrays.copyOf(part.longs, 2 * filled + 1);
      part.nulls = Arrays.copyOf(part.nulls, part.longs.length);
      Arrays.fill(part.nulls, filled, part.nulls.length, true);
      if (part.type.isStruct()) {
        part.growParts();
      }
    }
  }

  /**
   * Sets a decimal of any scale.
   *
   * @throws BadValueException if the type cannot hold it without rounding
   * @hidden
   */
  public void setDecimal(int row, BigDecimal value) {
    BigInteger unscaled = Decimals.unscaled(value, type);
    if (type.isLongBacked()) {
      setLong(row, unscaled.longValue());
    } else {
      setBytes(row, ByteView.of(unscaled.toByteArray()));
    }
  }

  /**
   * Sets a value of the class that {@link #getObject} returns for this type.
   *
   * @hidden
   */
  public void setObject(int row, @Nullable Object value) {
    BoxedValues.set(this, row, value);
  }
}
