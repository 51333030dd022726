package io.cairn.mr;

import io.cairn.upkeep.Compacted;
import java.util.Locale;

/** Sizes, counts and shares as people read them. */
public final class Words {
  private static final String[] UNITS = {"KB", "MB", "GB", "TB", "PB", "EB"};
  private static final int BAR_WIDTH = 30;

  /** Blocks of one to eight eighths of a character. */
  private static final String EIGHTHS = "▏▎▍▌▋▊▉█";

  private Words() {}

  public static String size(long bytes) {
    if (bytes < 1024) {
      return bytes + " B";
    }
    int unit = (Long.SIZE - 1 - Long.numberOfLeadingZeros(bytes)) / 10;
    return String.format(
        Locale.ROOT, "%.1f %s", bytes / (double) (1L << (10 * unit)), UNITS[unit - 1]);
  }

  public static String of(Compacted done) {
    return "compacted %s, %s, into %s, %s (version %s)"
        .formatted(
            count(done.filesRead(), "file"),
            size(done.bytesRead()),
            count(done.filesWritten(), "file"),
            size(done.bytesWritten()),
            done.version());
  }

  static String number(long number) {
    return String.format(Locale.ROOT, "%,d", number);
  }

  /** For example {@code 1 file} or {@code 1,024 files}. */
  public static String count(long count, String noun) {
    return number(count) + " " + noun + (count == 1 ? "" : "s");
  }

  /** A bar that is full for the largest of several sizes. */
  public static String bar(double size, double largest) {
    if (size == 0) {
      return "";
    }
    int eighths = (int) Math.max(1, Math.round(8 * BAR_WIDTH * size / largest));
    return "█".repeat((eighths - 1) / 8) + EIGHTHS.charAt((eighths - 1) % 8);
  }
}
