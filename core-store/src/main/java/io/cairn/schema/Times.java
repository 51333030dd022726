package io.cairn.schema;

import java.time.Instant;
import java.time.LocalDate;

/** Dates and instants as the numbers that columns hold. */
final class Times {
  static final long MILLIS_PER_DAY = 86_400_000L;
  static final long MICROS_PER_SECOND = 1_000_000L;

  private Times() {}

  static int days(LocalDate date) {
    long days = date.toEpochDay();
    if (days != (int) days) {
      throw new BadValueException(date + " is outside the range of dates");
    }
    return (int) days;
  }

  static long micros(Instant instant) {
    long seconds = instant.getEpochSecond();
    int nanos = instant.getNano();
    if (nanos % 1000 != 0) {
      throw new BadValueException(instant + " is finer than a timestamp's microseconds");
    }
    try {
      // The earliest second overflows by itself, and fits only with its fraction.
      long borrowed = seconds < 0 ? 1 : 0;
      return Math.addExact(
          Math.multiplyExact(seconds + borrowed, MICROS_PER_SECOND),
          nanos / 1000 - borrowed * MICROS_PER_SECOND);
    } catch (ArithmeticException e) {
      throw new BadValueException(instant + " is outside the range of timestamps");
    }
  }
}
