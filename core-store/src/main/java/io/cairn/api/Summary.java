package io.cairn.api;

import io.cairn.schema.JavaValues;
import java.math.BigDecimal;
import java.math.MathContext;
import org.jspecify.annotations.Nullable;

/**
 * What is known of some numbers. Whole and decimal ones are summed exactly: as a Long while that
 * holds the sum, and as a BigDecimal otherwise. A Float or a Double makes the sum a Double.
 *
 * @param min null if there is no number, as is {@code max}
 */
public record Summary(long count, Number sum, @Nullable Number min, @Nullable Number max) {
  /** Of no number. */
  public static final Summary EMPTY = new Summary(0, 0L, null, null);

  /** Of one number, or of none for null. */
  public static Summary of(@Nullable Number number) {
    return number == null ? EMPTY : new Summary(1, add(0L, number), number, number);
  }

  /** Null if there is no number. An exact sum gives a BigDecimal of up to 34 digits. */
  public @Nullable Number average() {
    if (count == 0) {
      return null;
    }
    if (isFloating(sum)) {
      return sum.doubleValue() / count;
    }
    return exact(sum).divide(BigDecimal.valueOf(count), MathContext.DECIMAL128);
  }

  /** Of the numbers of both. */
  public Summary plus(Summary other) {
    return new Summary(
        count + other.count,
        add(sum, other.sum),
        pick(min, other.min, -1),
        pick(max, other.max, 1));
  }

  private static Number add(Number a, Number b) {
    if (isFloating(a) || isFloating(b)) {
      return a.doubleValue() + b.doubleValue();
    }
    if (JavaValues.isWhole(a) && JavaValues.isWhole(b)) {
      long total = a.longValue() + b.longValue();
      if (((a.longValue() ^ total) & (b.longValue() ^ total)) >= 0) {
        return total;
      }
    }
    return exact(a).add(exact(b));
  }

  private static @Nullable Number pick(@Nullable Number a, @Nullable Number b, int sign) {
    return a == null || (b != null && compare(b, a) * sign > 0) ? b : a;
  }

  private static int compare(Number a, Number b) {
    if (isFloating(a) || isFloating(b)) {
      return Double.compare(a.doubleValue(), b.doubleValue());
    }
    return JavaValues.isWhole(a) && JavaValues.isWhole(b)
        ? Long.compare(a.longValue(), b.longValue())
        : exact(a).compareTo(exact(b));
  }

  private static boolean isFloating(Number number) {
    return number instanceof Double || number instanceof Float;
  }

  private static BigDecimal exact(Number number) {
    return number instanceof BigDecimal decimal ? decimal : new BigDecimal(number.toString());
  }
}
