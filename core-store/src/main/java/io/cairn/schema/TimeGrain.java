package io.cairn.schema;

import java.math.BigInteger;
import java.time.LocalDate;
import java.time.temporal.ChronoField;

/**
 * Cuts time into periods in UTC, which are numbered from the first of 1970. It works on dates, on
 * timestamps, and on bigints, which it takes as milliseconds.
 */
enum TimeGrain {
  YEAR,
  MONTH,
  DAY,
  HOUR;

  private static final int HOURS_PER_DAY = 24;
  private static final long MONTHS_BEFORE_1970 = 1970 * 12;

  boolean supports(ColumnType type) {
    return type.kind() == ColumnType.Kind.DATE
        ? this != HOUR
        : type.isTime() || type.kind() == ColumnType.Kind.BIGINT;
  }

  /** The period that holds a value. */
  long periodOf(ColumnType type, long value) {
    long perDay = unitsPerDay(type);
    long day = Math.floorDiv(value, perDay);
    return switch (this) {
      case YEAR -> LocalDate.ofEpochDay(day).getYear() - LocalDate.EPOCH.getYear();
      case MONTH ->
          LocalDate.ofEpochDay(day).getLong(ChronoField.PROLEPTIC_MONTH) - MONTHS_BEFORE_1970;
      case DAY -> day;
      case HOUR -> Math.floorDiv(value, perDay / HOURS_PER_DAY);
    };
  }

  /** The first value of a period, which may lie beyond the range of the type. */
  BigInteger startOf(ColumnType type, long period) {
    long steps =
        switch (this) {
          case YEAR -> LocalDate.EPOCH.plusYears(period).toEpochDay();
          case MONTH -> LocalDate.EPOCH.plusMonths(period).toEpochDay();
          case DAY, HOUR -> period;
        };
    long step = unitsPerDay(type) / (this == HOUR ? HOURS_PER_DAY : 1);
    return BigInteger.valueOf(steps).multiply(BigInteger.valueOf(step));
  }

  private static long unitsPerDay(ColumnType type) {
    return switch (type.kind()) {
      case DATE -> 1;
      case TIMESTAMP -> Times.MILLIS_PER_DAY * 1000;
      default -> Times.MILLIS_PER_DAY;
    };
  }
}
