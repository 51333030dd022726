package io.cairn.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairn.cell.ByteString;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ValueParserTest {
  private static ColumnVector parse(String type, String text) {
    ColumnVector value = new ColumnVector(ColumnType.parse(type), 1);
    ValueParser.DEFAULT.parse(ByteString.utf8(text).view(), value, 0);
    return value;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
          int           # ' +12 '                         # 12
          int           # 12.0                            # 12
          int           # ' '                             # null
          bigint        # -9223372036854775808            # -9223372036854775808
          double        # 1,234.5                         # 1234.5
          double        # −1 234.5                        # -1234.5
          double        # -0                              # -0.0
          decimal(4,2)  # 12.500                          # 12.50
          decimal(2,2)  # 0e999999999                     # 0.00
          boolean       # Y                               # true
          date          # 20240229                        # 2024-02-29
          date          # 2024-02-29 00:00:00             # 2024-02-29
          date          # 0001-01-01                      # 0001-01-01
          timestamp     # 2024-03-10 2:30                 # 2024-03-10T02:30:00Z
          timestamp     # 2024-03-10 02:30:00.5 +0530     # 2024-03-09T21:00:00.500Z
          timestamp     # 2024-03-10 02:30:00-08          # 2024-03-10T10:30:00Z
          timestamp     # 2024-03-10 02:30:00 UTC         # 2024-03-10T02:30:00Z
          timestamp     # Mar 10, 2024 12:05:00 am        # 2024-03-10T00:05:00Z
          """)
  void readsTheUsualSpellings(String type, String text, String value) {
    assertThat(ValueText.format(parse(type, text), 0)).isEqualTo(value);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
          tinyint       # 128                            # out of range
          bigint        # 9223372036854775808            # out of range
          bigint        # 1.23457E+11                    # not a valid bigint
          int           # 1,234                          # --decimal-mark
          int           # -                              # not a valid int
          float         # 1e39                           # out of range
          double        # 1d                             # not a valid double
          double        # 0x1p3                          # not a valid double
          decimal(4,2)  # 1.005                          # more decimal places
          decimal(4,2)  # 100                            # too large
          decimal(4,2)  # 1e999999999                    # too large
          boolean       # maybe                          # not a valid boolean
          date          # 2023-02-29                     # no such day
          date          # 2024-01-01 10:00               # time of day
          date          # 01/02/2024                     # --date-format
          timestamp     # 2024-03-10 22:00-24:00         # not a valid timestamp
          timestamp     # 2024-03-10 09:00-17:00         # no time zone
          timestamp     # 2024-01-01 00:00:00.0000001    # finer than
          """)
  void refusesWhatItWouldHaveToChange(String type, String text, String cause) {
    assertThatThrownBy(() -> parse(type, text))
        .isInstanceOf(BadValueException.class)
        .hasMessageContaining(cause);
  }

  @ParameterizedTest
  @ValueSource(strings = {"2024-03-31T02:30", "2024-10-27T02:30", "1900-01-01T12:00:01"})
  void aZonesClockChangesAreSettledAsInJavaTime(String local) {
    ZoneId paris = ZoneId.of("Europe/Paris");
    ColumnVector value = new ColumnVector(ColumnType.TIMESTAMP, 1);
    new ValueParser(DecimalMark.UNSTATED, new TimeParser(null, paris))
        .parse(ByteString.utf8(local).view(), value, 0);
    assertThat(value.getObject(0)).isEqualTo(LocalDateTime.parse(local).atZone(paris).toInstant());
  }

  @Test
  void theQuickPathsAgreeWithTheLibraries() {
    Random random = new Random(1);
    for (int i = 0; i < 20_000; i++) {
      BigDecimal number =
          BigDecimal.valueOf(random.nextLong() >> random.nextInt(4, 64), random.nextInt(12));
      String text = number.toPlainString();
      assertThat(parse("double", text).getDouble(0)).isEqualTo(Double.parseDouble(text));
      assertThat(parse("float", text).getFloat(0)).isEqualTo(Float.parseFloat(text));
      if (number.precision() - number.scale() <= 7) {
        assertThat(parse("decimal(18,11)", text).getDecimal(0)).isEqualByComparingTo(number);
      }
      Instant time =
          Instant.ofEpochSecond(
              random.nextLong(-4_000_000_000L, 9_000_000_000L), 1000L * random.nextInt(1_000_000));
      assertThat(parse("timestamp", time.toString()).getObject(0)).isEqualTo(time);
      OffsetDateTime minute =
          time.truncatedTo(ChronoUnit.MINUTES)
              .atOffset(ZoneOffset.ofTotalSeconds(900 * random.nextInt(-48, 57)));
      assertThat(parse("timestamp", minute.toString()).getObject(0)).isEqualTo(minute.toInstant());
    }
  }
}
