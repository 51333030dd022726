package io.cairn.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteString;
import io.cairn.cell.ByteView;
import io.cairn.error.UsageException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NestedValuesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          array<int>                       | []                      | 00
          array<smallint>                  | [1,null,-2]             | 03 030001 00 03fffe
          array<string>                    | ["","é"]                | 02 01 03c3a9
          array<array<boolean>>            | [[],null,[true]]        | 03 0200 00 040102ff
          map<string,tinyint>              | {"a":1,"b":null}        | 02 0261 0201 0262 00
          map<array<tinyint>,date>         | {"[7]":"1970-01-02"}    | 01 04010207 0500000001
          struct<a:float,b:decimal(3,1)>   | {"a":"NaN","b":"-0.1"}  | 02 057fc00000 0600000001ff
          array<struct<s:struct<n:int>>>   | [{"s":null},{"s":{"n":null}},null] | 03 030100 0501030100 00
          """)
  void textAndCellsHaveTheDocumentedForms(String type, String json, String hex) {
    ColumnVector parsed = parse(type, json);
    byte[] cell = encode(parsed);

    assertThat(HexFormat.of().formatHex(cell)).isEqualTo(hex.replace(" ", ""));
    assertThat(ValueText.format(decode(type, cell), 0)).isEqualTo(json);
    assertThat(parsed.type()).hasToString(type);
    for (int length = 1; length <= cell.length + 1; length++) {
      byte[] damaged = Arrays.copyOf(cell, length);
      if (length != cell.length) {
        assertThatThrownBy(() -> decode(type, damaged)).isInstanceOf(BadValueException.class);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {126, 127, 128, 16_382, 16_383, 2_097_151})
  void itemsOfAnyLengthAreReadBack(int length) {
    ColumnVector values = new ColumnVector(ColumnType.parse("array<array<string>>"), 1);
    Object value = List.of(List.of("x".repeat(length), "y"), List.of("z"));
    values.setObject(0, value);

    assertThat(decode("array<array<string>>", encode(values)).getObject(0)).isEqualTo(value);
  }

  @ParameterizedTest
  @CsvSource({
    "array<int>, ffffffff07",
    "array<int>, ffffffffff01",
    "array<int>, 01ffffffff07",
    "array<int>, 010201",
    "'map<int,int>', 010000",
    "struct<a:int>, 020000"
  })
  void wrongCountsLengthsAndNullKeysAreRefused(String type, String hex) {
    assertThatThrownBy(() -> decode(type, HexFormat.of().parseHex(hex)))
        .isInstanceOf(BadValueException.class);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          array<int>    | [1,2           | it is not JSON
          array<int>    | [1] [2]        | it goes on after its JSON value
          array<int>    | [1.5]          | '1.5' is not a valid int
          array<int>    | [[1]]          | expected int at '['
          array<string> | ["\\ud800"]    | half of a surrogate pair
          map<int,int>  | {"1":1,"01":2} | the key '01' is blank or repeated
          struct<a:int> | {"b":1}        | the field 'b' is unknown or repeated
          """)
  void textThatWouldLoseSomethingIsRefused(String type, String json, String problem) {
    assertThatThrownBy(() -> parse(type, json))
        .isInstanceOf(BadValueException.class)
        .hasMessageContaining(problem);
  }

  @Test
  void aRowThatIsSetAgainKeepsNoField() {
    ColumnVector values = parse("struct<a:int,b:int>", "{\"A\":1}");
    ValueParser.DEFAULT.parse(ByteString.utf8("{\"b\":2}").view(), values, 0);

    assertThat(ValueText.format(values, 0)).isEqualTo("{\"a\":null,\"b\":2}");
  }

  @Test
  void typesAreWrittenAsInSpark() {
    assertThat(
            Ddl.format(Ddl.parse("s STRUCT<a INT, `b:c`: ARRAY<DECIMAL(4, 1)>> family e, k int")))
        .isEqualTo("s struct<a:int,`b:c`:array<decimal(4,1)>> family e, k int");
    assertThatThrownBy(() -> ColumnType.parse("struct<a:int,A:int>"))
        .hasMessage("a struct has two fields named 'A'");
    assertThatThrownBy(() -> ColumnType.parse("map<array<map<int,int>>,int>"))
        .hasMessage("the key of a map cannot be or hold a map");
    assertThatThrownBy(() -> Schema.parse("k array<int>", "k"))
        .isInstanceOf(UsageException.class)
        .hasMessage("column 'k' cannot be a part of the key: its type is array<int>");
  }

  private static ColumnVector parse(String type, String json) {
    ColumnVector values = new ColumnVector(ColumnType.parse(type), 1);
    ValueParser.DEFAULT.parse(ByteString.utf8(json).view(), values, 0);
    return values;
  }

  private static byte[] encode(ColumnVector values) {
    ByteBuilder cell = new ByteBuilder();
    new ValueCodec(values.type(), ValueFormat.CAIRN).encode(values, 0, cell);
    return cell.copy().array();
  }

  private static ColumnVector decode(String type, byte[] cell) {
    ColumnVector values = new ColumnVector(ColumnType.parse(type), 1);
    new ValueCodec(values.type(), ValueFormat.CAIRN).decode(ByteView.of(cell), values, 0);
    return values;
  }

  @Test
  void aStructNeedsATypeForEachName() {
    assertThatThrownBy(() -> ColumnType.struct(List.of("a", "b"), List.of(ColumnType.INT)))
        .hasMessage("a struct has 2 field names, but types for 1");
  }

  @Test
  void aMapCannotHaveOneKeyInTwoClasses() {
    Column column = Column.of("m", ColumnType.parse("map<int,string>"));
    ColumnVector vector = new ColumnVector(column.type(), 1);
    assertThatThrownBy(() -> JavaValues.set(column, vector, Map.of(1, "a", 1L, "b")))
        .hasMessage("column 'm': the map has the key '1' twice");
  }
}
