package io.cairn.schema;

import static io.cairn.schema.RandomRows.catalog;
import static io.cairn.schema.RandomRows.decode;
import static io.cairn.schema.RandomRows.encode;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairn.cell.BinaryText;
import io.cairn.cell.ByteString;
import io.cairn.error.UsageException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MappingsTest {
  @Test
  void aTypeCannotBeNestedWithoutEnd() {
    assertThatThrownBy(() -> Mappings.parse("k STRING :key, a " + "ARRAY<".repeat(100_000)))
        .hasMessageContaining("at most 64 deep");
  }

  @Test
  void readsAColumnsMapping() {
    Schema schema =
        Mappings.parse(
            """
            charge DECIMAL(10,2) d:charge, id STRING :key,
              secs INT d:secs#s, raw LONG e:a:\\x00#b, `two words` VARCHAR(9) `e:x, y`,
              bare STRING e:, tags MAP<STRING, INT> t:#s
            """);
    assertThat(schema.columns())
        .map(column -> column.name() + " " + column.type() + " " + column.cell())
        .containsExactly(
            "charge decimal(10,2) d:charge",
            "id string null",
            "secs int d:secs#s",
            "raw bigint e:a:\\x00",
            "two words string e:x, y",
            "bare string e:",
            "tags map<string,int> t:#s");
    assertThat(schema.key().isPlainBytes()).isTrue();
  }

  @Test
  void aKeyIsInTheFormOfBytesToBytesOrText() {
    assertKey(Mappings.parse("k INT :key"), "\\xFF\\xFF\\xFF\\xFB", -5);
    assertKey(Mappings.parse("k BIGINT :key#s"), "-5", -5L);
  }

  @Test
  void readsACatalogAsJobsWriteIt() {
    Schema schema =
        catalog(
            """
            {'table': {'namespace': 'default', 'name': 't', 'tableCoder': 'PrimitiveType',
                       'version': '2.0'},
             'rowkey': 'key1:key2:key3',
             'columns': {
               'secs': {'cf': 'd', 'col': 'key1', 'type': 'int', 'coder': 'PrimitiveType'},
               'n': {'cf': 'rowkey', 'col': 'key2', 'type': 'smallint'},
               'area': {'cf': 'rowkey', 'col': 'key1', 'type': 'string', 'length': '3'},
               'name': {'col': 'key3', 'type': 'string'}}}
            """);
    assertThat(schema)
        .hasToString("secs int, n smallint, area string, name string; key area, n, name");
    assertThat(schema.key().parse(schema.columns(), List.of("135", "-2", "x")))
        .hasToString("135\\xFF\\xFEx");
  }

  @Test
  void theLengthOfAStringThatIsTheWholeKeyDoesNotCount() {
    Schema schema =
        catalog("{'rowkey': 'k', 'columns': {'k': {'col': 'k', 'type': 'string', 'length': '9'}}}");
    assertKey(schema, "abc", "abc");
  }

  @Test
  void anUnsizedStringEndsWithAZeroByte() {
    Schema schema = twoParts("'a', 'type': 'string'", "'b', 'type': 'string'");
    assertKey(schema, "ab\\x00c", "ab", "c");
    assertKey(schema, "a\\x00bc", "a", "bc");
  }

  @Test
  void readsDelimitedPaddedAndReversedParts() {
    String delimited = "'a', 'type': 'string', 'delimiter': '_'";
    assertKey(twoParts(delimited, "'b#s', 'type': 'int', 'length': 5"), "x_-0042", "x", -42);
    assertKey(
        twoParts(delimited, "'b', 'type': 'long', 'reversed': true"),
        "x_\\x7F\\xFF\\xFF\\xFF\\xFF\\xFF\\xFF\\xFE",
        "x",
        1L);
    assertKey(
        twoParts(delimited, "'b#s', 'type': 'long', 'reversed': 'true'"),
        "x_9223372036854775800",
        "x",
        7L);
  }

  @Test
  void aSaltIsSkippedAndCannotBeWritten() {
    Schema schema = twoParts("'a', 'type': 'salt', 'delimiter': '-'", "'b', 'type': 'string'");
    assertThat(decode(schema, ByteString.utf8("17-x-y"))).containsExactly("x-y");
    assertThatThrownBy(schema.key()::checkWritable)
        .isInstanceOf(UsageException.class)
        .hasMessageContaining("how its salt 'a' is computed");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          'length': 3        | ab   | 'ab' has 2 bytes, not 3
          'delimiter': '_'   | a_b  | 'a_b' runs into its delimiter '_'
          'delimiter': '::'  | a:   | 'a:' runs into its delimiter '::'
          """)
  void refusesToWriteAKeyThatCouldNotBeReadBack(String frame, String value, String message) {
    Schema schema = twoParts("'a', 'type': 'string', " + frame, "'b', 'type': 'int'");
    assertThatThrownBy(() -> encode(schema, List.of(value, 1)))
        .isInstanceOf(BadValueException.class)
        .hasMessageContaining(message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          12     | the key lacks the delimiter '_' after a part
          _ab    | the key's int part is blank
          x_ab   | 'x' is not a valid int
          12_a   | the key ends within a part of 2 bytes
          12_abc | the key has 1 bytes after its last part
          """)
  void refusesToReadAKeyOfAnotherShape(String key, String message) {
    Schema schema = twoParts("'a#s', 'type': 'int', 'delimiter': '_'", "'b', 'type': 'short'");
    assertThatThrownBy(() -> decode(schema, ByteString.utf8(key))).hasMessage(message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          a INT d:a                      | the mapping has no key
          a INT :key, b INT :key         | several :key columns
          k STRING :key, a INT d         | column 'a': 'd' is neither family:qualifier nor :key
          k STRING :key, a INT           | expected family:qualifier or :key at its end
          k STRNG :key                   | column 'k': unknown type 'strng'; did you mean 'string'?
          k INT :key, a SET<INT> d:a     | column 'a': unknown type 'set'
          k MAP<INT,INT> :key            | column 'k': an array, a map or a struct cannot be a part of the key
          k INT :key, K INT d:k          | two columns named 'K'
          """)
  void refusesAWrongMapping(String mapping, String message) {
    assertThatThrownBy(() -> Mappings.parse(mapping))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining(message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          'a', 'type': 'int', 'cf': 'f'          | the key part 'a' is mapped to family 'f'
          'a', 'avro': 'schema1'                 | column 'a': avro is not supported
          'a', 'type': 'int', 'serdes': 'x.Y'    | column 'a': serdes is not supported
          'a', 'type': 'int', 'coder': 'Phoenix' | the coder 'Phoenix' is not supported
          'a', 'type': 'int', 'lenght': 4        | unknown field 'lenght'; did you mean 'length'?
          'a', 'type': 'array<int>', 'cf': 'f'   | array<int> can only be JSON text
          'a', 'type': 'int', 'length': 3        | int takes 4 bytes, not 3
          'a', 'type': 'string', 'length': 'x'   | its length 'x' is not a number
          'a', 'type': 'int', 'reversed': true   | only a bigint
          'a', 'type': 'binary'                  | needs a length or a delimiter
          'a', 'type': 'salt'                    | a salt needs a length or a delimiter
          'a'                                    | it needs a string for
          'c', 'type': 'int'                     | unknown rowkey part 'c'
          'b', 'type': 'int'                     | another column is mapped to the key part 'b'
          'a', 'type': 'int', 'type': 'long'     | Duplicate field 'type'
          """)
  void refusesAWrongCatalogColumn(String column, String message) {
    assertThatThrownBy(() -> twoParts(column, "'b', 'type': 'int'"))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining(message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          {'table': {'tableCoder': 'Phoenix'}} | the coder 'Phoenix' is not supported
          {'rowKey': 'a'}                      | did you mean 'rowkey'?
          {'rowkey': 'a:a', 'columns': {}}     | names a part twice
          {'rowkey': 'a', 'columns': {}}       | the key part 'a' is not mapped
          []                                   | the catalog needs
          catalog.json                         | not valid JSON at line 1
          """)
  void refusesAWrongCatalog(String json, String message) {
    assertThatThrownBy(() -> catalog(json))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining(message);
  }

  static Schema twoParts(String first, String second) {
    return catalog(
        "{'rowkey': 'a:b', 'columns': {'a': {'col': %s}, 'b': {'col': %s}}}"
            .formatted(first, second));
  }

  private static void assertKey(Schema schema, String key, Object... values) {
    assertThat(encode(schema, List.of(values))).hasToString(key);
    assertThat(decode(schema, BinaryText.parse(key))).containsExactly(values);
  }
}
