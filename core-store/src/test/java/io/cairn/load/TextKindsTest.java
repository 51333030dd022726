package io.cairn.load;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.cell.ByteString;
import io.cairn.input.FieldSink.Syntax;
import io.cairn.input.ReadOptions;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TextKindsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
          0|-12|999999999999999            # bigint
          1|1,234,567                      # bigint
          1|−4                             # bigint
          555 123 456                      # string
          1|00501                          # string
          +15551234567                     # string
          1234567890123456                 # string
          0E0|0E8                          # string
          1|2.5|-.5|1e-05|1.5E10|NaN       # double
          0.123456789012345678             # string
          01.5                             # string
          1.5e999                          # string
          NaN                              # string
          1|-                              # string
          true|FALSE                       # boolean
          Yes|no                           # boolean
          NO                               # string
          true|1                           # string
          2024-02-29|1 Mar 2024            # date
          2023-02-29                       # string
          2024-01-01|2024-01-01T00:00:01Z  # timestamp
          2024-01-01 00:00:00.123456789    # string
          20240101                         # bigint
          12:30|1.2.10|1,2,3|10.0.0.1      # string
          1|2,5                            # null
          1,234                            # null
          01/02/2024|31.12.2024 10:00      # null
          01/02/2024|soon                  # string
          """)
  void aTypeIsInferredOnlyWhereNothingIsLost(String values, String type) {
    TextKinds kinds = new TextKinds(ReadOptions.DEFAULT);
    int seen = 0;
    for (String value : values.split("\\|")) {
      seen |= kinds.kindOf(ByteString.utf8(value).view(), Syntax.BARE);
    }
    assertThat(String.valueOf(TextKinds.typeOf(seen))).isEqualTo(type);
  }
}
