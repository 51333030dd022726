package io.cairn.cli.describe;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.cell.BinaryText;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TypeEvidenceTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          string        | abcd wxyz
          string        | é 東京
          string        | 00501 10001
          string        | 0E0 0E8
          string        | 1.5 12345678901234567
          string        | 12345678901234567890
          bigint#s      | 0 -12 1234
          double#s      | 1 2.50
          boolean#s     | true false
          boolean       | \\x00 \\xFF
          tinyint       | \\x00 \\x07
          smallint      | \\x00\\x07 AB
          int           | \\x00\\x00\\x00\\x07 \\xFF\\xFF\\xFF\\xFB
          float         | ?\\xC0\\x00\\x00 \\x00\\x00\\x00\\x00
          bigint        | \\x00\\x00\\x01\\x8C\\xC2Q\\xF4\\x00
          double        | ?\\xF8\\x00\\x00\\x00\\x00\\x00\\x00 \\x00\\x00\\x00\\x00\\x00\\x00\\x00\\x00
          decimal(38,2) | \\x00\\x00\\x00\\x02\\x07 \\x00\\x00\\x00\\x02\\xFFj
          binary        | \\x00\\x00\\x00\\x07 \\x01
          binary        | text \\xC3
          """)
  void proposesOnlyATypeThatFitsEveryValue(String expected, String values) {
    TypeEvidence evidence = new TypeEvidence();
    for (String value : values.split(" ")) {
      evidence.add(BinaryText.parse(value).view());
    }

    TypeEvidence.Guess guess = evidence.guessValue();

    assertThat(guess.type() + (guess.asText() ? "#s" : "")).isEqualTo(expected);
  }
}
