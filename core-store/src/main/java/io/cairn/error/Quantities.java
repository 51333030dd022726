package io.cairn.error;

import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the values of settings. Each error names its setting. */
public final class Quantities {
  private static final Pattern AMOUNT = Pattern.compile("([0-9]{1,18}) ?([a-z]*)");
  private static final Map<String, Long> MILLIS =
      Map.of("ms", 1L, "s", 1000L, "m", 60_000L, "h", 3_600_000L, "d", 86_400_000L);
  private static final Map<String, Long> BYTES =
      Map.of("", 1L, "k", 1L << 10, "m", 1L << 20, "g", 1L << 30, "t", 1L << 40);

  /** Far beyond any use, and safe to add to a time or a size. */
  private static final long LARGEST = 1L << 60;

  private Quantities() {}

  /** Every number but zero needs its unit. */
  public static Duration duration(Object name, String text) {
    long millis = text.equals("0") ? 0 : amount(text, MILLIS);
    if (millis < 0) {
      throw wrong(name, "a time such as 7d, 12h, 30m or 0", text);
    }
    return Duration.ofMillis(millis);
  }

  public static long bytes(Object name, String text) {
    long bytes = amount(text.replaceFirst("(?i)i?b$", ""), BYTES);
    if (bytes < 1) {
      throw wrong(name, "a size such as 512m or 10g", text);
    }
    return bytes;
  }

  public static int count(Object name, String text, int least) {
    long count = amount(text, Map.of("", 1L));
    if (count < least || count > Integer.MAX_VALUE) {
      throw wrong(name, "a whole number of at least " + least, text);
    }
    return (int) count;
  }

  public static double ratio(Object name, String text) {
    if (!text.matches("[0-9]{1,9}(\\.[0-9]+)?")) {
      throw wrong(name, "a number such as 0.5 or 2", text);
    }
    return Double.parseDouble(text);
  }

  public static boolean flag(Object name, String text) {
    if (!text.matches("(?i)true|false")) {
      throw wrong(name, "true or false", text);
    }
    return Boolean.parseBoolean(text);
  }

  public static UsageException wrong(Object name, String wanted, String text) {
    return new UsageException("%s must be %s, not %s".formatted(name, wanted, Names.quote(text)));
  }

  /** Negative if the text is no amount. */
  private static long amount(String text, Map<String, Long> units) {
    Matcher parts = AMOUNT.matcher(text.toLowerCase(Locale.ROOT));
    Long unit = parts.matches() ? units.get(parts.group(2)) : null;
    if (unit == null) {
      return -1;
    }
    long number = Long.parseLong(parts.group(1));
    return number > LARGEST / unit ? -1 : number * unit;
  }
}
