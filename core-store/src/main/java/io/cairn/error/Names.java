package io.cairn.error;

import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.Locale;

/** Looks up names that users type, and words the error when there is no match. */
public final class Names {
  private static final int MOST_LISTED = 12;
  private static final int LONGEST_QUOTED = 80;
  private static final HexFormat HEX = HexFormat.of().withUpperCase();

  private Names() {}

  /** Finds the constant that {@code text} names, in any letter case and with - for _. */
  public static <E extends Enum<E>> E parse(Class<E> type, String kind, String text) {
    E[] constants = type.getEnumConstants();
    for (E constant : constants) {
      if (constant.name().equalsIgnoreCase(text.strip().replace('-', '_'))) {
        return constant;
      }
    }
    throw unknown(kind, text, Arrays.stream(constants).map(c -> lower(c.name())).toList());
  }

  /** The error for a name that is not among {@code known}; it offers the nearest. */
  public static UsageException unknown(String kind, String name, Collection<String> known) {
    StringBuilder message = new StringBuilder("unknown " + kind + " " + quote(name));
    known.stream()
        .min(Comparator.comparingInt(candidate -> distance(name, candidate)))
        .filter(
            nearest ->
                distance(name, nearest)
                    <= Math.max(Math.min(2, name.length() - 1), name.length() / 3))
        .ifPresent(nearest -> message.append("; did you mean ").append(quote(nearest)).append('?'));
    if (!known.isEmpty() && known.size() <= MOST_LISTED) {
      message.append(" (choices: ").append(printable(String.join(", ", known))).append(')');
    }
    return new UsageException(message.toString());
  }

  /** Users' text as it stands in a message: quoted, shortened and harmless on a terminal. */
  public static String quote(String text) {
    boolean cut = text.length() > LONGEST_QUOTED;
    return "'" + printable(cut ? text.substring(0, LONGEST_QUOTED) + "..." : text) + "'";
  }

  /** Replaces control characters, which a terminal would act on, by {@code \xNN}. */
  public static String printable(String text) {
    return printable(text, "");
  }

  /** The same for text whose line breaks and tabs are meant. */
  public static String printableLines(String text) {
    return printable(text, "\n\t");
  }

  private static String printable(String text, String kept) {
    StringBuilder out = null;
    int copied = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (Character.isISOControl(c) && kept.indexOf(c) < 0) {
        out = out == null ? new StringBuilder() : out;
        out.append(text, copied, i).append("\\x").append(HEX.toHexDigits((byte) c));
        copied = i + 1;
      }
    }
    return out == null ? text : out.append(text, copied, text.length()).toString();
  }

  private static String lower(String text) {
    return text.toLowerCase(Locale.ROOT);
  }

  /** Levenshtein distance, ignoring case. */
  private static int distance(String left, String right) {
    String a = lower(left);
    String b = lower(right);
    int[] costs = new int[b.length() + 1];
    Arrays.setAll(costs, j -> j);
    for (int i = 1; i <= a.length(); i++) {
      int diagonal = costs[0];
      costs[0] = i;
      for (int j = 1; j <= b.length(); j++) {
        int replace = diagonal + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        diagonal = costs[j];
        costs[j] = Math.min(replace, Math.min(costs[j], costs[j - 1]) + 1);
      }
    }
    return costs[b.length()];
  }
}
