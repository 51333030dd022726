package io.cairn.schema;

import io.cairn.cell.ByteString;
import io.cairn.cell.ByteView;
import io.cairn.error.Names;
import io.cairn.error.UsageException;
import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.chrono.IsoEra;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads dates and timestamps in the spellings that have only one meaning, and in one pattern of the
 * user's. A date may be followed by a time and an offset. Threads may share a parser.
 */
public final class TimeParser {
  /** Takes times with no offset as UTC. */
  static final TimeParser ISO = new TimeParser(null, ZoneOffset.UTC);

  private static final Pattern NUMERIC_DAY_AND_MONTH =
      Pattern.compile("[0-9]{1,2}[-/.][0-9]{1,2}[-/.][0-9]{2,4}([ T].*)?");

  private final @Nullable DateTimeFormatter usersFormat;
  private final ZoneId zone;

  // Only where the search starts: a file keeps to one spelling. Threads may race on it.
  private int lastSpelling;

  /**
   * @param pattern a {@link DateTimeFormatter} pattern, such as {@code d/M/yyyy}
   * @param zone the time zone of times that have no offset
   */
  public TimeParser(@Nullable String pattern, ZoneId zone) {
    try {
      this.usersFormat = pattern == null ? null : formatter(pattern);
    } catch (IllegalArgumentException e) {
      throw new UsageException(
          "cannot read the date format " + Names.quote("" + pattern) + ": " + e.getMessage());
    }
    this.zone = zone.normalized();
  }

  int days(ByteView text) {
    long days =
        text.length() == IsoTimes.DATE_LENGTH && usersFormat == null
            ? IsoTimes.days(text)
            : IsoTimes.OTHER;
    if (days != IsoTimes.OTHER) {
      return (int) days;
    }
    TemporalAccessor parsed = parse(text, ColumnType.DATE);
    LocalTime time = parsed.query(TemporalQueries.localTime());
    if (time != null && !time.equals(LocalTime.MIDNIGHT)) {
      throw ValueParser.notA(text, ColumnType.DATE, ": it has a time of day");
    }
    return Times.days(LocalDate.from(parsed));
  }

  /**
   * Reads one timestamp.
   *
   * @throws BadValueException if the text is none
   */
  public Instant instant(String text) {
    return Instant.EPOCH.plus(micros(ByteString.utf8(text).view()), ChronoUnit.MICROS);
  }

  long micros(ByteView text) {
    long micros = usersFormat == null ? IsoTimes.micros(text, zone) : IsoTimes.OTHER;
    if (micros != IsoTimes.OTHER) {
      return micros;
    }
    TemporalAccessor parsed = parse(text, ColumnType.TIMESTAMP);
    return Times.micros(
        ZonedDateTime.of(
                LocalDate.from(parsed),
                Objects.requireNonNullElse(
                    parsed.query(TemporalQueries.localTime()), LocalTime.MIDNIGHT),
                Objects.requireNonNullElse(parsed.query(TemporalQueries.zone()), zone))
            .toInstant());
  }

  private TemporalAccessor parse(ByteView bytes, ColumnType type) {
    String text = bytes.toUtf8();
    if (usersFormat != null && matches(usersFormat, text)) {
      return resolve(usersFormat, bytes, type);
    }
    int count = Spellings.ALL.size();
    for (int i = 0, first = lastSpelling; i < count; i++) {
      int spelling = (first + i) % count;
      if (matches(Spellings.ALL.get(spelling), text)) {
        lastSpelling = spelling;
        return resolve(Spellings.ALL.get(spelling), bytes, type);
      }
    }
    throw ValueParser.notA(
        bytes,
        type,
        usersFormat == null && NUMERIC_DAY_AND_MONTH.matcher(text).matches()
            ? "; say which of day and month comes first with --date-format, such as d/M/yyyy or"
                + " M/d/yyyy"
            : "");
  }

  private static boolean matches(DateTimeFormatter format, String text) {
    ParsePosition position = new ParsePosition(0);
    try {
      return format.parseUnresolved(text, position) != null && position.getIndex() == text.length();
    } catch (DateTimeException e) { // An offset out of range.
      return false;
    }
  }

  private static TemporalAccessor resolve(
      DateTimeFormatter format, ByteView text, ColumnType type) {
    try {
      TemporalAccessor parsed = format.parse(text.toUtf8());
      boolean halfATime =
          parsed.query(TemporalQueries.localTime()) == null
              && parsed.isSupported(ChronoField.MINUTE_OF_HOUR);
      if (parsed.query(TemporalQueries.localDate()) == null || halfATime) {
        throw ValueParser.notA(text, type, ": the date format leaves a part of it open");
      }
      ZoneOffset offset = parsed.query(TemporalQueries.offset());
      // 09:00-17:00 is a span of time, not an offset.
      if (offset != null
          && (offset.getTotalSeconds() < -12 * 3600 || offset.getTotalSeconds() > 14 * 3600)) {
        throw ValueParser.notA(text, type, ": no time zone has that offset");
      }
      return parsed;
    } catch (DateTimeException e) {
      throw ValueParser.notA(text, type, ": there is no such day or time");
    }
  }

  private static DateTimeFormatter formatter(String datePattern) {
    DateTimeFormatterBuilder builder =
        new DateTimeFormatterBuilder().parseCaseInsensitive().appendPattern(datePattern);
    if (datePattern.contains("y")) {
      builder.parseDefaulting(ChronoField.ERA, IsoEra.CE.getValue());
    }
    return builder
        .appendPattern("[ h:mm[:ss][ ]a]")
        .optionalStart()
        .appendPattern("['T'][ ]H:mm[:ss")
        .appendFraction(ChronoField.NANO_OF_SECOND, 0, 9, true)
        .appendPattern("][[ ]XXX][[ ]XX][[ ]X][ VV]")
        .toFormatter(Locale.ENGLISH)
        .withResolverStyle(ResolverStyle.STRICT);
  }

  /** Built on first use: most runs never leave the quick path. */
  private static final class Spellings {
    static final List<DateTimeFormatter> ALL =
        Stream.of(
                "uuuu-M-d",
                "uuuu/M/d",
                "uuuu.M.d",
                "d MMM uuuu",
                "d MMMM uuuu",
                "d-MMM-uuuu",
                "MMM d[,] uuuu",
                "MMMM d[,] uuuu",
                "uuuuMMdd")
            .map(TimeParser::formatter)
            .toList();
  }
}
