package io.cairn.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairn.cell.BinaryText;
import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteString;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValueCodecTest {
  @Property(seed = "1", tries = 200)
  void valuesReadBackInEveryFormat(@ForAll long seed, @ForAll ValueFormat format) {
    RandomRows random = new RandomRows(seed);
    for (ColumnType type : RandomRows.TYPES) {
      Object value = random.value(type);
      ColumnVector vector = new ColumnVector(type, 1);
      vector.setObject(0, value);
      if (format == ValueFormat.HBASE_SPARK
          && value instanceof Instant instant
          && !instant.truncatedTo(ChronoUnit.MILLIS).equals(instant)) {
        assertThatThrownBy(() -> encode(vector, format)).hasMessageContaining("finer than");
      } else {
        assertThat(decode(type, format, encode(vector, format))).isEqualTo(value);
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          boolean       | CAIRN       | true                 | \\xFF
          smallint      | CAIRN       | -2                   | \\xFF\\xFE
          float         | CAIRN       | 1.0                  | ?\\x80\\x00\\x00
          decimal(10,2) | CAIRN       | -1.50                | \\x00\\x00\\x00\\x02\\xFFj
          date          | CAIRN       | 1970-01-02           | \\x00\\x00\\x00\\x01
          date          | HBASE_SPARK | 1970-01-02           | \\x00\\x00\\x00\\x00\\x05&\\x5C\\x00
          timestamp     | CAIRN       | 1970-01-01T00:00:01Z | \\x00\\x00\\x00\\x00\\x00\\x0FB@
          timestamp     | HBASE_SPARK | 1970-01-01T00:00:01Z | \\x00\\x00\\x00\\x00\\x00\\x00\\x03\\xE8
          decimal(10,2) | TEXT        | -1.5                 | -1.50
          """)
  void valuesHaveTheDocumentedBytes(String type, ValueFormat format, String text, String bytes) {
    ColumnVector vector = new ColumnVector(ColumnType.parse(type), 1);
    ValueParser.DEFAULT.parse(ByteString.utf8(text).view(), vector, 0);
    assertThat(encode(vector, format)).isEqualTo(BinaryText.parse(bytes));
  }

  @Test
  void digitsAreANumberOnlyAsText() {
    ByteString digits = ByteString.utf8("1234");
    assertThat(decode(ColumnType.BIGINT, ValueFormat.TEXT, digits)).isEqualTo(1234L);
    assertThatThrownBy(() -> decode(ColumnType.BIGINT, ValueFormat.HBASE_SPARK, digits))
        .hasMessage("the cell has 4 bytes, but bigint takes 8");
  }

  private static ByteString encode(ColumnVector vector, ValueFormat format) {
    ByteBuilder cell = new ByteBuilder();
    new ValueCodec(vector.type(), format).encode(vector, 0, cell);
    return cell.copy();
  }

  private static Object decode(ColumnType type, ValueFormat format, ByteString cell) {
    ColumnVector vector = new ColumnVector(type, 1);
    new ValueCodec(type, format).decode(cell.view(), vector, 0);
    return vector.getObject(0);
  }
}
