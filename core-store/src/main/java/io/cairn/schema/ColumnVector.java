package io.cairn.schema;

import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteString;
import io.cairn.cell.ByteView;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The values of one column for the rows of a batch. A row is NULL until it is set.
 *
 * <pre>
 * as a long   boolean (0 or 1), integers, float and double (IEEE bits), date (days from 1970),
 *             timestamp (microseconds from 1970), decimal of up to 18 digits (unscaled)
 * as bytes    string (UTF-8), binary, longer decimal (unscaled, big-endian two's complement)
 * as entries  map: {@link #length} rows of {@link #keys} and {@link #values}, from {@link #offset}
 * </pre>
 */
public final class ColumnVector {
  private final ColumnType type;
  private boolean[] nulls;

  // Bytes and entries have their offset in the high half, and their length in the low half.
  private long[] longs;
  private final ByteBuilder bytes = new ByteBuilder();
  private final ByteView view = new ByteView();

  // A map's keys and values, which grow as entries are added.
  private final List<ColumnVector> entries;
  private int entryCount;

  public ColumnVector(ColumnType type, int capacity) {
    this.type = type;
    this.nulls = new boolean[capacity];
    this.longs = new long[capacity];
    this.entries = type.entry().stream().map(part -> new ColumnVector(part, capacity)).toList();
    clear();
  }

  public ColumnType type() {
    return type;
  }

  /** Makes every row NULL. */
  public void clear() {
    Arrays.fill(nulls, true);
    bytes.clear();
    if (entryCount > 0) {
      entries.forEach(ColumnVector::clear);
      entryCount = 0;
    }
  }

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

  public long getLong(int row) {
    return longs[row];
  }

  public float getFloat(int row) {
    return Float.intBitsToFloat((int) longs[row]);
  }

  public double getDouble(int row) {
    return Double.longBitsToDouble(longs[row]);
  }

  /** The array behind all values that are held as bytes. Setting a value may replace it. */
  public byte[] data() {
    return bytes.array();
  }

  public int offset(int row) {
    return (int) (longs[row] >>> Integer.SIZE);
  }

  public int length(int row) {
    return (int) longs[row];
  }

  /** The total size of the values that are held as bytes. */
  public int dataLength() {
    return bytes.length();
  }

  /** The keys of a map's entries, which are never NULL. */
  public ColumnVector keys() {
    return entries.get(0);
  }

  public ColumnVector values() {
    return entries.get(1);
  }

  /** The number of entries in all the rows of a map. */
  public int entryCount() {
    return entryCount;
  }

  /** A value's bytes, as one view that every call moves. */
  public ByteView getBytes(int row) {
    return view.set(data(), offset(row), length(row));
  }

  public BigDecimal getDecimal(int row) {
    return type.isLongBacked()
        ? BigDecimal.valueOf(longs[row], type.scale())
        : new BigDecimal(new BigInteger(data(), offset(row), length(row)), type.scale());
  }

  /**
   * A value as a Boolean, Byte, Short, Integer, Long, Float, Double, BigDecimal, String,
   * ByteString, LocalDate, Instant or Map. It allocates: not for scans.
   */
  public @Nullable Object getObject(int row) {
    if (nulls[row]) {
      return null;
    }
    long value = longs[row];
    return switch (type.kind()) {
      case BOOLEAN -> Boolean.valueOf(value != 0);
      case TINYINT -> Byte.valueOf((byte) value);
      case SMALLINT -> Short.valueOf((short) value);
      case INT -> Integer.valueOf((int) value);
      case BIGINT -> Long.valueOf(value);
      case FLOAT -> Float.valueOf(getFloat(row));
      case DOUBLE -> Double.valueOf(getDouble(row));
      case DECIMAL -> getDecimal(row);
      case STRING -> getBytes(row).toUtf8();
      case BINARY -> getBytes(row).copy();
      case DATE -> LocalDate.ofEpochDay(value);
      case TIMESTAMP -> Instant.EPOCH.plus(value, ChronoUnit.MICROS);
      case MAP -> getMap(row);
    };
  }

  private Map<@Nullable Object, @Nullable Object> getMap(int row) {
    Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
    for (int entry = offset(row); entry < offset(row) + length(row); entry++) {
      map.put(keys().getObject(entry), values().getObject(entry));
    }
    return map;
  }

  public void setNull(int row) {
    nulls[row] = true;
  }

  public void setLong(int row, long value) {
    nulls[row] = false;
    longs[row] = value;
  }

  public void setFloat(int row, float value) {
    setLong(row, Float.floatToRawIntBits(value));
  }

  public void setDouble(int row, double value) {
    setLong(row, Double.doubleToRawLongBits(value));
  }

  public void setBytes(int row, byte[] array, int offset, int length) {
    setLong(row, (long) bytes.length() << Integer.SIZE | length);
    bytes.put(array, offset, length);
  }

  public void setBytes(int row, ByteView value) {
    setBytes(row, value.array(), value.offset(), value.length());
  }

  /** Begins a value that the caller appends to the builder, and ends with {@link #endBytes}. */
  public ByteBuilder startBytes(int row) {
    longs[row] = (long) bytes.length() << Integer.SIZE;
    return bytes;
  }

  public void endBytes(int row) {
    setLong(row, longs[row] | (bytes.length() - offset(row)));
  }

  /** Sets an empty map, which {@link #addEntry} fills until another row is started. */
  public void startMap(int row) {
    setLong(row, (long) entryCount << Integer.SIZE);
  }

  /** Adds an entry, and returns the row of {@link #keys} and {@link #values} to be set for it. */
  public int addEntry(int row) {
    if (entryCount == keys().nulls.length) {
      entries.forEach(ColumnVector::grow);
    }
    longs[row]++;
    return entryCount++;
  }

  private void grow() {
    int filled = nulls.length;
    longs = Arrays.copyOf(longs, 2 * filled + 1);
    nulls = Arrays.copyOf(nulls, longs.length);
    Arrays.fill(nulls, filled, nulls.length, true);
  }

  /**
   * Sets a decimal of any scale.
   *
   * @throws BadValueException if the type cannot hold it without rounding
   */
  public void setDecimal(int row, BigDecimal value) {
    // Both checks come before rescaling, whose cost grows with the exponent.
    BigDecimal shortest = value.scale() > type.scale() ? value.stripTrailingZeros() : value;
    if (shortest.scale() > type.scale()) {
      throw new BadValueException(value + " has more decimal places than " + type + " holds");
    }
    long wholeDigits = (long) shortest.precision() - shortest.scale();
    if (shortest.signum() != 0 && wholeDigits > type.precision() - type.scale()) {
      throw new BadValueException(value + " is too large for " + type);
    }
    BigInteger unscaled = shortest.setScale(type.scale()).unscaledValue();
    if (type.isLongBacked()) {
      setLong(row, unscaled.longValue());
    } else {
      setBytes(row, ByteView.of(unscaled.toByteArray()));
    }
  }

  /** Sets a value of the class that {@link #getObject} returns for this type. */
  public void setObject(int row, @Nullable Object value) {
    if (value == null) {
      setNull(row);
      return;
    }
    switch (type.kind()) {
      case BOOLEAN -> setLong(row, (Boolean) value ? 1 : 0);
      case TINYINT, SMALLINT, INT, BIGINT -> setLong(row, ((Number) value).longValue());
      case FLOAT -> setFloat(row, (Float) value);
      case DOUBLE -> setDouble(row, (Double) value);
      case DECIMAL -> setDecimal(row, (BigDecimal) value);
      case STRING -> setBytes(row, ByteString.utf8((String) value).view());
      case BINARY -> setBytes(row, ((ByteString) value).view());
      case DATE -> setLong(row, Times.days((LocalDate) value));
      case TIMESTAMP -> setLong(row, Times.micros((Instant) value));
      case MAP -> {
        startMap(row);
        for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
          int at = addEntry(row);
          keys().setObject(at, entry.getKey());
          values().setObject(at, entry.getValue());
        }
      }
    }
  }
}
