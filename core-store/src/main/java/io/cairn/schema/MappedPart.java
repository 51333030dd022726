package io.cairn.schema;

import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteString;
import io.cairn.cell.ByteView;
import io.cairn.cell.Bytes;
import io.cairn.cell.KeyRanges;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * A part of a key that an HBase application wrote: a value laid out as in a cell, within a {@link
 * Frame}. A reversed part holds {@code Long.MAX_VALUE} minus the value.
 */
record MappedPart(int column, ColumnType type, ValueCodec codec, Frame frame, boolean reversed)
    implements ColumnPart {
  @Override
  public void encode(ColumnVector values, int row, ByteBuilder key) {
    int start = key.length();
    if (reversed && !isBinaryNumber()) {
      key.put(ByteString.utf8(Long.toString(Long.MAX_VALUE - values.getLong(row))));
    } else {
      codec.encode(values, row, key);
    }
    if (reversed && isBinaryNumber()) {
      Bytes.putLong(key.array(), start, Long.MAX_VALUE - Bytes.getLong(key.array(), start));
    }
    if (type.isInteger() && key.length() - start < frame.length()) {
      padWithZeros(key, start);
    }
    frame.close(key, start);
  }

  private void padWithZeros(ByteBuilder key, int start) {
    int missing = frame.length() - (key.length() - start);
    byte[] text = key.reserve(missing);
    int digits = text[start] == '-' ? start + 1 : start;
    System.arraycopy(text, digits, text, digits + missing, key.length() - digits);
    Arrays.fill(text, digits, digits + missing, (byte) '0');
    key.setLength(key.length() + missing);
  }

  @Override
  public int decode(ByteView key, int position, ColumnVector values, int row) {
    int end = frame.contentsEnd(key, position);
    if (reversed && isBinaryNumber()) {
      long number = Long.MAX_VALUE - Bytes.getLong(key.array(), position);
      values.setLong(row, type.isTime() ? codec.fromMillis(number) : number);
    } else {
      decodeContents(key, position, end, values, row);
    }
    return end + frame.delimiter().length();
  }

  private void decodeContents(ByteView key, int start, int end, ColumnVector values, int row) {
    // Borrowing the key's view saves making one for each row.
    int offset = key.offset();
    int length = key.length();
    key.move(start, end - start);
    try {
      codec.decode(key, values, row);
    } finally {
      key.move(offset, length);
    }
    if (values.isNull(row)) {
      throw new BadValueException("the key's " + type + " part is blank");
    }
    if (reversed) {
      values.setLong(row, Long.MAX_VALUE - values.getLong(row));
    }
  }

  private boolean isBinaryNumber() {
    return codec.fixedWidth() > 0;
  }

  /** Text and decimals have many spellings, a day has many milliseconds, and so on. */
  @Override
  public boolean hasOneForm(ColumnVector value) {
    return switch (type.kind()) {
      case BOOLEAN -> isBinaryNumber() && value.getLong(0) == 0;
      case FLOAT -> isBinaryNumber() && !Float.isNaN(value.getFloat(0));
      case DOUBLE -> isBinaryNumber() && !Double.isNaN(value.getDouble(0));
      default -> hasOneForm();
    };
  }

  /** Whether that holds of every value. */
  boolean hasOneForm() {
    return switch (type.kind()) {
      case STRING, BINARY -> true;
      case TINYINT, SMALLINT, INT, BIGINT, TIMESTAMP -> isBinaryNumber();
      default -> false;
    };
  }

  @Override
  public Optional<KeyRanges> atLeast(ColumnVector value) {
    if (type.width() == 0) {
      return frame.atLeast(value.getBytes(0).copy());
    }
    return isBinaryNumber()
        ? Optional.of(new MappedOrder(codec.fixedWidth()).atLeast(value, reversed))
        : Optional.empty();
  }

  @Override
  public String describe(List<Column> columns) {
    return Ddl.quote(columns.get(column).name());
  }
}
