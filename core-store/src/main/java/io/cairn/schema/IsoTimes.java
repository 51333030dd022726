package io.cairn.schema;

import io.cairn.cell.ByteView;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Month;
import java.time.Year;
import java.time.ZoneId;
import java.time.ZoneOffset;

/**
 * The quick way to read {@code 2024-03-10[ 12:30[:45[.123456]][Z|+01:00]]}, twenty times faster
 * than a formatter.
 */
final class IsoTimes {
  /** The result for text that needs the general parser. */
  static final long OTHER = Long.MIN_VALUE;

  static final int DATE_LENGTH = 10;

  private static final int MINUTES_END = 16;
  private static final int SECONDS_END = 19;
  private static final int OFFSET_LENGTH = 6;
  private static final int MOST_PLACES = 6;
  private static final int MOST_OFFSET_HOURS = 11;

  private IsoTimes() {}

  /** Reads the date that the text begins with, as days from 1970. */
  static long days(ByteView text) {
    if (text.length() < DATE_LENGTH
        || (text.byteAt(4) != '-' && text.byteAt(4) != '/')
        || text.byteAt(7) != text.byteAt(4)) {
      return OTHER;
    }
    int year = digits(text, 0, 4);
    int month = digits(text, 5, 2);
    int day = digits(text, 8, 2);
    if (year < 0 || month < 1 || month > 12 || day < 1) {
      return OTHER;
    }
    return day > Month.of(month).length(Year.isLeap(year))
        ? OTHER
        : LocalDate.of(year, month, day).toEpochDay();
  }

  /** The zone is for text with no offset. */
  static long micros(ByteView text, ZoneId zone) {
    long days = days(text);
    if (days == OTHER) {
      return OTHER;
    }
    int end = text.length() - offsetLength(text);
    long timeOfDay = text.length() == DATE_LENGTH ? 0 : timeOfDay(text, end);
    if (timeOfDay < 0) {
      return OTHER;
    }
    long local = days * Times.MILLIS_PER_DAY * 1000 + timeOfDay;
    long offset = end == text.length() ? offsetIn(zone, local) : offsetAt(text, end);
    return offset == OTHER ? OTHER : local - offset * Times.MICROS_PER_SECOND;
  }

  private static int offsetLength(ByteView text) {
    if (text.byteAt(text.length() - 1) == 'Z') {
      return 1;
    }
    int sign = text.length() - OFFSET_LENGTH;
    return sign >= MINUTES_END && (text.byteAt(sign) == '+' || text.byteAt(sign) == '-')
        ? OFFSET_LENGTH
        : 0;
  }

  private static long offsetAt(ByteView text, int start) {
    if (text.byteAt(start) == 'Z') {
      return 0;
    }
    int minutes = minutes(text, start + 1, MOST_OFFSET_HOURS);
    return minutes < 0 ? OTHER : (text.byteAt(start) == '-' ? -60L : 60L) * minutes;
  }

  /** Where the clocks change, the offset from before the change, as java.time has it. */
  private static long offsetIn(ZoneId zone, long localMicros) {
    if (zone instanceof ZoneOffset fixed) {
      return fixed.getTotalSeconds();
    }
    long seconds = Math.floorDiv(localMicros, Times.MICROS_PER_SECOND);
    LocalDateTime local = LocalDateTime.ofEpochSecond(seconds, 0, ZoneOffset.UTC);
    return zone.getRules().getOffset(local).getTotalSeconds();
  }

  /** In microseconds; negative if the text has another form. */
  private static long timeOfDay(ByteView text, int end) {
    if (end < MINUTES_END || (text.byteAt(DATE_LENGTH) != ' ' && text.byteAt(DATE_LENGTH) != 'T')) {
      return -1;
    }
    int minutes = minutes(text, DATE_LENGTH + 1, 23);
    int seconds = 0;
    if (end > MINUTES_END) {
      boolean present = end >= SECONDS_END && text.byteAt(MINUTES_END) == ':';
      seconds = present ? digits(text, MINUTES_END + 1, 2) : -1;
    }
    long fraction = end > SECONDS_END ? fraction(text, end) : 0;
    return (minutes | seconds | fraction) < 0 || seconds > 59
        ? -1
        : (minutes * 60L + seconds) * Times.MICROS_PER_SECOND + fraction;
  }

  /** Reads {@code 12:30}. */
  private static int minutes(ByteView text, int from, int mostHours) {
    int hours = digits(text, from, 2);
    int minutes = digits(text, from + 3, 2);
    return (hours | minutes) < 0
            || text.byteAt(from + 2) != ':'
            || hours > mostHours
            || minutes > 59
        ? -1
        : hours * 60 + minutes;
  }

  private static long fraction(ByteView text, int end) {
    int places = end - SECONDS_END - 1;
    return text.byteAt(SECONDS_END) != '.' || places == 0 || places > MOST_PLACES
        ? -1
        : digits(text, SECONDS_END + 1, places) * Decimals.powerOfTen(MOST_PLACES - places);
  }

  private static int digits(ByteView text, int from, int count) {
    int value = 0;
    for (int i = from; i < from + count; i++) {
      int digit = text.byteAt(i) - '0';
      if (digit < 0 || digit > 9) {
        return -1;
      }
      value = value * 10 + digit;
    }
    return value;
  }
}
