package io.cairn.schema;

import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteString;
import io.cairn.cell.ByteView;
import io.cairn.cell.Bytes;
import io.cairn.error.Names;
import io.cairn.error.UsageException;
import java.io.Serializable;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Moves values of one type between cells and vectors. It is one final class that switches, so that
 * a loop over mixed columns inlines it instead of making a virtual call for each cell.
 */
public final class ValueCodec implements Serializable {
  private static final long serialVersionUID = 1L;

  private enum Layout {
    /** The bytes themselves. */
    RAW,
    /** A big-endian number of the type's width. */
    NUMBER,
    /** {@code FF} or {@code 00}; anything but zero reads as true. */
    BOOLEAN,
    /** An int of scale, then the unscaled value in as few bytes as hold it. */
    DECIMAL,
    /** A long of milliseconds from 1970; a date is its midnight in UTC. */
    MILLIS,
    /** See {@link NestedCodec}. */
    NESTED,
    TEXT
  }

  private final ColumnType type;
  private final Layout layout;
  private final int width;
  private final boolean raw;
  private final boolean number;
  private final @Nullable NestedCodec nested;

  public ValueCodec(ColumnType type, ValueFormat format) {
    this.type = type;
    this.layout = layout(type, format);
    this.width = layout == Layout.MILLIS ? Long.BYTES : type.width();
    this.raw = layout == Layout.RAW;
    this.number = layout == Layout.NUMBER;
    this.nested = layout == Layout.NESTED ? new NestedCodec(type) : null;
  }

  /** The codec of a column that is not in the key. */
  public static ValueCodec of(Column column) {
    if (column.isWholeFamily()) {
      throw new UsageException(
          "column %s stands for a whole family: it can be read, but not written"
              .formatted(Names.quote(column.name())));
    }
    return new ValueCodec(column.type(), column.address().format());
  }

  private static Layout layout(ColumnType type, ValueFormat format) {
    if (type.width() == 0 && !type.isNested()) {
      return Layout.RAW;
    }
    if (format == ValueFormat.TEXT) {
      return Layout.TEXT;
    }
    return switch (type.kind()) {
      case BOOLEAN -> Layout.BOOLEAN;
      case DECIMAL -> Layout.DECIMAL;
      case ARRAY, MAP, STRUCT -> Layout.NESTED;
      case DATE, TIMESTAMP -> format == ValueFormat.HBASE_SPARK ? Layout.MILLIS : Layout.NUMBER;
      default -> Layout.NUMBER;
    };
  }

  /** The length of every encoded value, or 0 if it varies. */
  public int fixedWidth() {
    return number || layout == Layout.BOOLEAN || layout == Layout.MILLIS ? width : 0;
  }

  /** Whether a value is the bytes of its cell. */
  public boolean isRaw() {
    return raw;
  }

  /** Whether {@link #decodeWord} can read a cell of the {@link #fixedWidth}. */
  public boolean isWord() {
    return number || layout == Layout.BOOLEAN;
  }

  /** The value at an offset from which the array has eight bytes. */
  public long decodeWord(byte[] array, int offset) {
    long value = Bytes.getLong(array, offset) >> (Long.SIZE - Byte.SIZE * width);
    return number ? value : -(value & 0xFF) >>> (Long.SIZE - 1);
  }

  /** The reverse: a word whose first bytes are those of the cell. */
  public long encodeWord(long value) {
    return number ? value << (Long.SIZE - Byte.SIZE * width) : (value | -value) >> (Long.SIZE - 1);
  }

  /**
   * Reads a cell's value. An empty cell is an empty string or binary, and NULL in any other type.
   *
   * @throws BadValueException if the bytes are not a value of the type
   */
  public void decode(ByteView value, ColumnVector values, int row) {
    if (raw) {
      values.setBytes(row, value);
    } else if (number && value.length() == width) {
      values.setLong(row, signed(value.array(), value.offset(), width));
    } else {
      decodeOther(value, values, row);
    }
  }

  /**
   * The same as {@link ColumnVector#getObject} would show it.
   *
   * @param spare a vector of the type, which may be overwritten
   */
  public @Nullable Object decodeObject(ByteView value, ColumnVector spare) {
    if (raw) {
      return BoxedValues.ofBytes(type, value);
    }
    if (number && value.length() == width) {
      return BoxedValues.ofLong(type, signed(value.array(), value.offset(), width));
    }
    spare.clear();
    decodeOther(value, spare, 0);
    return spare.getObject(0);
  }

  private void decodeOther(ByteView value, ColumnVector values, int row) {
    if (value.isEmpty()) {
      values.setNull(row);
    } else if (layout == Layout.TEXT) {
      ValueParser.DEFAULT.parse(value, values, row);
    } else if (nested != null) {
      nested.decode(value, values, row);
    } else if (layout == Layout.DECIMAL) {
      decodeDecimal(value, values, row);
    } else if (value.length() != width) {
      throw wrongLength(value, Integer.toString(width));
    } else if (layout == Layout.BOOLEAN) {
      values.setLong(row, value.byteAt(0) != 0 ? 1 : 0);
    } else {
      values.setLong(row, fromMillis(Bytes.getLong(value.array(), value.offset())));
    }
  }

  private void decodeDecimal(ByteView value, ColumnVector values, int row) {
    int length = value.length() - Integer.BYTES;
    if (length <= 0) {
      throw wrongLength(value, "at least 5");
    }
    int scale = Bytes.getInt(value.array(), value.offset());
    int offset = value.offset() + Integer.BYTES;
    if (scale == type.scale() && length < Long.BYTES && type.isLongBacked()) {
      long unscaled = signed(value.array(), offset, length);
      if (Math.abs(unscaled) < Decimals.powerOfTen(type.precision())) {
        values.setLong(row, unscaled);
        return;
      }
    }
    if (length > Decimals.LONGEST) {
      throw wrongLength(value, "far fewer");
    }
    values.setDecimal(row, new BigDecimal(new BigInteger(value.array(), offset, length), scale));
  }

  /** The date or timestamp for a count of milliseconds from 1970. */
  long fromMillis(long millis) {
    boolean date = type.kind() == ColumnType.Kind.DATE;
    long value = date ? Math.floorDiv(millis, Times.MILLIS_PER_DAY) : millis * 1000;
    if (date ? value != (int) value : value / 1000 != millis) {
      throw new BadValueException(millis + " ms is outside the range of a " + type);
    }
    return value;
  }

  private BadValueException wrongLength(ByteView value, String expected) {
    return new BadValueException(
        "the cell has %d bytes, but %s takes %s".formatted(value.length(), type, expected));
  }

  /**
   * Appends a value that is not NULL.
   *
   * @throws BadValueException if the format would lose a part of the value
   */
  public void encode(ColumnVector values, int row, ByteBuilder out) {
    if (raw) {
      out.put(values.data(), values.offset(row), values.length(row));
    } else if (number) {
      putSigned(out, values.getLong(row), width);
    } else {
      encodeOther(values, row, out);
    }
  }

  private void encodeOther(ColumnVector values, int row, ByteBuilder out) {
    long value = values.getLong(row);
    if (layout == Layout.BOOLEAN) {
      out.putByte(value != 0 ? -1 : 0);
    } else if (layout == Layout.TEXT) {
      out.put(ByteString.utf8(ValueText.format(values, row)));
    } else if (nested != null) {
      nested.encode(values, row, out);
    } else if (layout == Layout.DECIMAL && type.isLongBacked()) {
      int bits = Long.SIZE - Long.numberOfLeadingZeros(value < 0 ? ~value : value);
      putSigned(out.putInt(type.scale()), value, bits / Byte.SIZE + 1);
    } else if (layout == Layout.DECIMAL) {
      out.putInt(type.scale()).put(values.getDecimal(row).unscaledValue().toByteArray());
    } else if (type.kind() == ColumnType.Kind.DATE) {
      out.putLong(value * Times.MILLIS_PER_DAY);
    } else if (value % 1000 == 0) {
      out.putLong(value / 1000);
    } else {
      throw new BadValueException(
          ValueText.format(values, row) + " is finer than the milliseconds that a mapping stores");
    }
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ValueCodec that && type.equals(that.type) && layout == that.layout;
  }

  @Override
  public int hashCode() {
    return Objects.hash(type, layout);
  }

  @Override
  public String toString() {
    return type + " as " + layout;
  }

  private static long signed(byte[] array, int offset, int length) {
    return Bytes.prefix(array, offset, length) >> (Long.SIZE - Byte.SIZE * length);
  }

  private static void putSigned(ByteBuilder out, long value, int length) {
    out.putPrefix(value << (Long.SIZE - Byte.SIZE * length), length);
  }
}
