package io.cairn.cli.describe;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.cairn.cell.ByteView;
import io.cairn.cell.Bytes;
import io.cairn.schema.ColumnType;
import java.math.BigInteger;
import java.util.regex.Pattern;

/**
 * What some untyped values have in common. A type is proposed only if every one of them can be read
 * as that type; text with a leading zero or an exponent is not taken for a number.
 */
final class TypeEvidence {
  private static final Pattern WHOLE = Pattern.compile("0|-?[1-9][0-9]{0,17}");
  private static final Pattern FRACTION = Pattern.compile("-?(0|[1-9][0-9]{0,8})\\.[0-9]{1,6}");
  private static final int LONGEST_NUMBER = 19;

  /** Most values of a floating-point column lie between this and its inverse; few integers do. */
  private static final double USUAL_MAGNITUDE = 1e7;

  private long count;
  private int shortest = Integer.MAX_VALUE;
  private int longest;
  private boolean text = true;
  private boolean wholeText = true;
  private boolean numberText = true;
  private boolean booleanText = true;
  private boolean flags = true;
  private boolean decimals = true;
  private int scale;
  private int wholeDigits;
  private long zeros;
  private long usualFloats;

  /** A proposed type, and whether the cells hold it as text. */
  record Guess(ColumnType type, boolean asText) {}

  void add(ByteView value) {
    if (value.isEmpty()) {
      return;
    }
    count++;
    shortest = Math.min(shortest, value.length());
    longest = Math.max(longest, value.length());
    flags &= value.length() == 1 && (value.byteAt(0) == 0 || value.byteAt(0) == -1);
    if (text) {
      addText(value);
    }
    if (value.length() == Integer.BYTES) {
      addFloat(Float.intBitsToFloat(Bytes.getInt(value.array(), value.offset())));
    } else if (value.length() == Long.BYTES) {
      addFloat(Double.longBitsToDouble(Bytes.getLong(value.array(), value.offset())));
    }
    decimals = decimals && addDecimal(value);
  }

  private void addText(ByteView value) {
    String string = value.toUtf8();
    text =
        value.contentEquals(ByteView.of(string.getBytes(UTF_8)))
            && string.chars().allMatch(c -> !Character.isISOControl(c) || "\t\n\r".indexOf(c) >= 0);
    boolean whole = string.length() <= LONGEST_NUMBER && WHOLE.matcher(string).matches();
    wholeText &= whole;
    numberText = numberText && (FRACTION.matcher(string).matches() || (whole && longest < 16));
    booleanText &= string.equals("true") || string.equals("false");
  }

  private void addFloat(double value) {
    double magnitude = Math.abs(value);
    zeros += value == 0 ? 1 : 0;
    usualFloats += magnitude < USUAL_MAGNITUDE && magnitude > 1 / USUAL_MAGNITUDE ? 1 : 0;
  }

  /** A decimal is an int of scale, then the unscaled value in as few bytes as hold it. */
  private boolean addDecimal(ByteView value) {
    int length = value.length() - Integer.BYTES;
    if (length < 1 || length > 2 * Long.BYTES) {
      return false;
    }
    int valueScale = Bytes.getInt(value.array(), value.offset());
    BigInteger unscaled = new BigInteger(value.array(), value.offset() + Integer.BYTES, length);
    if (valueScale < 0
        || valueScale > ColumnType.MAX_LONG_PRECISION
        || unscaled.toByteArray().length != length) {
      return false;
    }
    scale = Math.max(scale, valueScale);
    wholeDigits = Math.max(wholeDigits, unscaled.abs().toString().length() - valueScale);
    return wholeDigits + scale <= ColumnType.MAX_PRECISION;
  }

  /** For a row key or a qualifier, where text stays text. */
  ColumnType guessName() {
    if (text) {
      return ColumnType.STRING;
    }
    return switch (width()) {
      case Integer.BYTES -> ColumnType.INT;
      case Long.BYTES -> ColumnType.BIGINT;
      default -> ColumnType.BINARY;
    };
  }

  Guess guessValue() {
    if (count == 0 || !text) {
      return new Guess(count == 0 ? ColumnType.BINARY : guessBytes(), false);
    }
    if (wholeText || numberText) {
      return new Guess(wholeText ? ColumnType.BIGINT : ColumnType.DOUBLE, true);
    }
    return new Guess(booleanText ? ColumnType.BOOLEAN : ColumnType.STRING, booleanText);
  }

  private ColumnType guessBytes() {
    boolean floating = usualFloats * 2 > count - zeros;
    return switch (width()) {
      case Byte.BYTES -> flags ? ColumnType.BOOLEAN : ColumnType.TINYINT;
      case Short.BYTES -> ColumnType.SMALLINT;
      case Integer.BYTES -> floating ? ColumnType.FLOAT : ColumnType.INT;
      case Long.BYTES -> floating ? ColumnType.DOUBLE : ColumnType.BIGINT;
      default -> decimals ? ColumnType.decimal(ColumnType.MAX_PRECISION, scale) : ColumnType.BINARY;
    };
  }

  /** The length of all the values, or 0 if they differ. */
  private int width() {
    return shortest == longest ? longest : 0;
  }
}
