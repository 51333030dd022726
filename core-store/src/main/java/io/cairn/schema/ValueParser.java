package io.cairn.schema;

import ch.randelshofer.fastdoubleparser.JavaBigDecimalParser;
import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import ch.randelshofer.fastdoubleparser.JavaFloatParser;
import io.cairn.cell.BinaryText;
import io.cairn.cell.ByteString;
import io.cairn.cell.ByteView;
import io.cairn.error.Names;
import io.cairn.error.UsageException;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * Reads typed values from UTF-8 text. Strings are taken as they are. For other types spaces around
 * the value do not count, and blank text is NULL. Nothing is ever rounded to fit an integer, a
 * decimal or a timestamp. Arrays, maps and structs are JSON. Threads may share a parser.
 */
public final class ValueParser {
  public static final ValueParser DEFAULT = new ValueParser(DecimalMark.UNSTATED, TimeParser.ISO);

  /** The typographic minus, which some locales write in numbers. */
  public static final char MINUS_SIGN = '\u2212';

  private static final Pattern GROUPED_BY_SPACES =
      Pattern.compile("[-+]?[1-9][0-9]{0,2}(\\h[0-9]{3})+([.,][0-9]+)?");
  private static final Pattern COMMA_NUMBER = Pattern.compile("[-+]?[0-9.]*,[0-9,.]*");
  private static final Pattern GROUPED_BY_POINTS =
      Pattern.compile("[-+]?[1-9][0-9]{0,2}(\\.[0-9]{3})+(,[0-9]*)?");
  private static final Pattern GROUPED_BY_COMMAS =
      Pattern.compile("[-+]?[1-9][0-9]{0,2}(,[0-9]{3})+(\\.[0-9]+)?");

  private final DecimalMark mark;
  private final TimeParser times;

  public ValueParser(DecimalMark mark, TimeParser times) {
    this.mark = mark;
    this.times = times;
  }

  /**
   * Sets one row of a vector.
   *
   * @throws BadValueException if the text is not a value of the vector's type
   */
  public void parse(ByteView text, ColumnVector values, int row) {
    ColumnType.Kind kind = values.type().kind();
    if (kind == ColumnType.Kind.STRING) {
      values.setBytes(row, text);
    } else if (kind == ColumnType.Kind.BINARY) {
      values.setBytes(row, parseBinary(text).view());
    } else if (text.isEmpty()) {
      values.setNull(row);
    } else if (isSpace(text.byteAt(0)) || isSpace(text.byteAt(text.length() - 1))) {
      parse(strip(text), values, row);
    } else if (kind == ColumnType.Kind.BOOLEAN) {
      values.setLong(row, parseBoolean(text) ? 1 : 0);
    } else if (kind == ColumnType.Kind.DATE) {
      values.setLong(row, times.days(text));
    } else if (kind == ColumnType.Kind.TIMESTAMP) {
      values.setLong(row, times.micros(text));
    } else if (values.type().isNested()) {
      NestedJson.parse(text, this, values, row);
    } else if (!PlainNumbers.parse(text, mark == DecimalMark.COMMA ? ',' : '.', values, row)) {
      parseAnyNumber(text, values, row);
    }
  }

  private static boolean isSpace(byte b) {
    return b == ' ' || b == '\t';
  }

  /** A new view on the text without the spaces and tabs around it. */
  public static ByteView strip(ByteView text) {
    int start = text.offset();
    int end = text.end();
    while (start < end && isSpace(text.array()[start])) {
      start++;
    }
    while (start < end && isSpace(text.array()[end - 1])) {
      end--;
    }
    return new ByteView().set(text.array(), start, end - start);
  }

  private static ByteString parseBinary(ByteView text) {
    try {
      return BinaryText.parse(text.toUtf8());
    } catch (UsageException e) {
      throw new BadValueException(String.valueOf(e.getMessage()));
    }
  }

  private static boolean parseBoolean(ByteView text) {
    long word = text.prefix();
    if (word == 0x74727565_00000000L && text.length() == 4) {
      return true;
    }
    if (word == 0x66616C73_65000000L && text.length() == 5) {
      return false;
    }
    return switch (text.toUtf8().toLowerCase(Locale.ROOT)) {
      case "true", "t", "yes", "y", "1" -> true;
      case "false", "f", "no", "n", "0" -> false;
      default -> throw notA(text, ColumnType.BOOLEAN, "");
    };
  }

  private void parseAnyNumber(ByteView text, ColumnVector values, int row) {
    ColumnType type = values.type();
    if (text.length() > Decimals.LONGEST) {
      throw notA(text, type, "");
    }
    String number = withDecimalPoint(text, type);
    try {
      switch (type.kind()) {
        case FLOAT -> values.setFloat(row, JavaFloatParser.parseFloat(floatSyntax(number)));
        case DOUBLE -> values.setDouble(row, JavaDoubleParser.parseDouble(floatSyntax(number)));
        case DECIMAL -> values.setDecimal(row, JavaBigDecimalParser.parseBigDecimal(number));
        default -> values.setLong(row, wholeNumber(number, type));
      }
    } catch (NumberFormatException e) {
      throw notA(text, type, "");
    } catch (ArithmeticException e) {
      throw notA(text, type, ": it is out of range or not whole");
    }
    boolean overflow =
        switch (type.kind()) {
          case FLOAT -> Float.isInfinite(values.getFloat(row));
          case DOUBLE -> Double.isInfinite(values.getDouble(row));
          default -> false;
        };
    if (overflow && Character.isDigit(number.charAt(number.length() - 1))) {
      throw notA(text, type, ": it is out of range");
    }
  }

  /** Removes grouping that has only one reading, and refuses a separator that could be either. */
  private String withDecimalPoint(ByteView text, ColumnType type) {
    String number = text.toUtf8().replace(MINUS_SIGN, '-');
    if (GROUPED_BY_SPACES.matcher(number).matches()) {
      number = number.replaceAll("\\h", "");
    }
    if (mark == DecimalMark.COMMA) {
      if (number.contains(".") && !GROUPED_BY_POINTS.matcher(number).matches()) {
        throw notA(text, type, " with a decimal comma");
      }
      return number.replace(".", "").replace(',', '.');
    }
    if (!number.contains(",")) {
      return number;
    }
    boolean grouped = GROUPED_BY_COMMAS.matcher(number).matches();
    boolean oneSeparator = number.indexOf(',') == number.lastIndexOf(',') && !number.contains(".");
    if (grouped && (mark == DecimalMark.POINT || !oneSeparator)) {
      return number.replace(",", "");
    }
    throw notA(
        text,
        type,
        COMMA_NUMBER.matcher(number).matches()
            ? "; say what its comma means with --decimal-mark comma or --decimal-mark point"
            : "");
  }

  /** Accepts the usual names of special values, but not Java's hex digits and type suffixes. */
  private static String floatSyntax(String number) {
    char last = number.charAt(number.length() - 1);
    if ((Character.isDigit(last) || last == '.')
        && !number.contains("x")
        && !number.contains("X")) {
      return number;
    }
    return switch (number.toLowerCase(Locale.ROOT)) {
      case "nan" -> "NaN";
      case "inf", "+inf", "infinity", "+infinity" -> "Infinity";
      case "-inf", "-infinity" -> "-Infinity";
      default -> throw new NumberFormatException();
    };
  }

  /** Accepts {@code 12.0}, as data frames write whole numbers, but no exponent. */
  private static long wholeNumber(String number, ColumnType type) {
    // A spreadsheet's 1.23457E+11 is whole, but has lost its last digits.
    if (number.contains("e") || number.contains("E")) {
      throw new NumberFormatException();
    }
    BigDecimal exact = JavaBigDecimalParser.parseBigDecimal(number);
    long value = exact.longValueExact();
    if (!PlainNumbers.fits(value, type)) {
      throw new ArithmeticException();
    }
    return value;
  }

  static BadValueException notA(ByteView text, ColumnType type, String reason) {
    return new BadValueException(Names.quote(text.toUtf8()) + " is not a valid " + type + reason);
  }
}
