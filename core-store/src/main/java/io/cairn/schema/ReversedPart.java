package io.cairn.schema;

import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteView;
import io.cairn.cell.Bytes;
import io.cairn.cell.KeyRanges;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/**
 * {@code reverse(column)}: the value's last byte first, which spreads values that count upwards. A
 * number is little-endian two's complement. A string or binary is the ascending part of its
 * reversed bytes, and only it has a {@code text}.
 */
record ReversedPart(int column, int width, @Nullable OrderedBytes text) implements ColumnPart {
  static boolean supports(ColumnType type) {
    return type.width() == 0 || type.isInteger() || type.isTime();
  }

  static ReversedPart of(int column, ColumnType type, boolean last) {
    return new ReversedPart(
        column, type.width(), type.width() == 0 ? new OrderedBytes(column, false, !last) : null);
  }

  @Override
  public void encode(ColumnVector values, int row, ByteBuilder key) {
    if (text != null) {
      text.encodeBackwards(values.getBytes(row), key);
    } else {
      key.putPrefix(Long.reverseBytes(values.getLong(row)), width);
    }
  }

  @Override
  public int decode(ByteView key, int position, ColumnVector values, int row) {
    if (text != null) {
      int next = text.decode(key, position, values, row);
      int start = values.offset(row);
      ArrayUtils.reverse(values.data(), start, start + values.length(row));
      return next;
    }
    if (key.end() - position < width) {
      throw new BadValueException("the key ends within its " + values.type() + " part");
    }
    int unusedBits = Long.SIZE - Byte.SIZE * width;
    long bits = Long.reverseBytes(Bytes.prefix(key.array(), position, width));
    values.setLong(row, bits << unusedBits >> unusedBits);
    return position + width;
  }

  @Override
  public Optional<KeyRanges> atLeast(ColumnVector value) {
    return Optional.empty();
  }

  @Override
  public String describe(List<Column> columns) {
    return "reverse(" + Ddl.quote(columns.get(column).name()) + ")";
  }
}
