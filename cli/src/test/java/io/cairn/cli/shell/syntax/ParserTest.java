package io.cairn.cli.shell.syntax;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** In the tables, a pilcrow stands for the end of a line. */
class ParserTest {
  private static String show(Value value) {
    String items = value.items().stream().map(ParserTest::show).collect(joining(" "));
    return switch (value.kind()) {
      case ARRAY -> "[" + items + "]";
      case HASH -> "{" + items + "}";
      case STRING -> "<" + value.content() + ">";
      default -> value.content().toString();
    };
  }

  private static String parse(Script script) throws IOException {
    List<String> statements = new ArrayList<>();
    Parser parser = new Parser(script);
    for (Statement statement; (statement = parser.next()) != null; ) {
      if (statement.verb().word().equals("filter") && !statement.arguments().isEmpty()) {
        FilterParser.parse(statement.arguments().get(0), false);
      }
      statements.add(
          show(statement.verb())
              + statement.arguments().stream().map(it -> " " + show(it)).collect(joining()));
    }
    return String.join("; ", statements);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          v 'a\\n\\'\\\\', "a\\n\\"\\\\\\q"       | v <a\\x5Cn'\\x5C> <a\\x0A"\\x5Cq>
          v "\\x0\\xfF0\\101\\0\\e\\s"          | v <\\x00\\xFF0A\\x00\\x1B >
          v "\\u00e9\\u{41 1F600}", 'é'      | v <\\xC3\\xA9A\\xF0\\x9F\\x98\\x80> <\\xC3\\xA9>
          v 'a#b;', "\\#{c}" # d, 'e'        | v <a#b;> <#{c}>
          v 'a' "b" + 'c', "d".to_java_bytes | v <abc> <d>
          v 'a¶b', "c\\¶d"                   | v <a\\x0Ab> <cd>
          v 1_000, -5, 0x1F, 010, 0b11, 1.50, 60 * 60 + 1 | v 1000 -5 31 8 3 1.5 3601
          v 't', A => 1, :b => 2, c: 3       | v <t> {A 1 <b> 2 c 3}
          v({A=>[1,[2],],},{}, true)         | v {A [1 [2]]} {} true
          v %w[a  b], %w(c)                  | v [<a> <b>] [<c>]
          v Bytes.toBytes(1), org.apache.hadoop.hbase.util.Bytes.toBytesBinary('\\x01') | v \\x00\\x00\\x00\\x00\\x00\\x00\\x00\\x01 \\x01
          v 1, # more¶¶ {A =>¶2¶}, \\¶ 3¶w    | v 1 {A 2} 3; w
          ¶ # only this¶a;b 1;;t = c 2¶t.d 3 | a; b 1; c 2; d t 3
          """)
  void readsRuby(String text, String expected) throws IOException {
    assertThat(parse(new Script(text.replace("¶", "\n")))).isEqualTo(expected);
    assertThat(parse(new Script("\uFEFF" + text.replace("¶", "\r\n")))).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          create 't', {NAME=>}              | line 1, column 20: expected a value, not '}'
          create 't' {NAME=>'f'}            | line 1, column 12: expected ',' or the end
          a¶create 't', {NAME = 'f'}        | line 2, column 19: expected '=>', not '='
          put '北京', 'r                     | line 1, column 11: this string has no closing quote
          scan 't', {LIMIT => 1¶list        | line 2, column 1: expected ',' or '}'
          scan 't', [1,¶2                   | line 1, column 11: this bracket is never closed
          scan ‘t’                          | line 1, column 6: expected a value, not a character that
          put "a\\xZ"                       | line 1, column 7: \\x needs
          put "r#{i}"                       | line 1, column 7: the shell runs no Ruby
          for i in 1..3 do                  | line 1, column 1: the shell runs statements
          put 09                            | line 1, column 5: this is no number
          scan FILTER => PrefixFilter.new() | line 1, column 16: write a filter as a string
          filter "PrefixFilter('\\x00') AN" | line 1, column 30: the filter needs AND, OR
          filter "(PrefixFiltr('a'))"       | line 1, column 10: unknown filter 'PrefixFiltr'; did you mean 'PrefixFilter'?
          filter "ValueFilter(=, 'x')"      | line 1, column 24: expected a comparator
          filter "ValueFilter(<, 'substring:x')" | line 1, column 21: this comparator takes only
          filter "RowFilter(=, 'regexstring:(')" | line 1, column 22: bad regular expression
          filter "PageFilter()"             | line 1, column 9: this filter is written PageFilter(ROWS)
          filter "KeyOnlyFilter() OR "      | line 1, column 28: the filter needs a filter
          """)
  void pointsAtAMistake(String text, String expected) {
    assertThat(complaint(text.replace("¶", "\n"))).startsWith(expected);
  }

  private static String complaint(String text) {
    Script script = new Script(text);
    return script.pointAt(catchThrowableOfType(Mistake.class, () -> parse(script)));
  }

  @Test
  void theCaretAllowsForWideCharactersAndLongLines() {
    assertThat(complaint("put '北京' ]")).endsWith("\n  put '北京' ]\n             ^");
    assertThat(complaint("v " + "[".repeat(100_000)))
        .contains("nested too deeply")
        .hasSizeLessThan(400);
    assertThat(complaint("filter '" + "(".repeat(100_000) + "'")).contains("nested too deeply");
  }

  @Test
  void anyTextIsReadOrIsAMistakeWithAPlace() throws IOException {
    String[] parts =
        "v |filter |'|\"|\\|x|u{|{|}|[|]|(|)|,|=>|:|.|1|-|*|+|\n|;|#|é|%w[|Bytes.toBytes(|PageFilter(| AND "
            .split("\\|");
    Random random = new Random(1);
    int mistakes = 0;
    for (int i = 0; i < 5000; i++) {
      String text =
          parts[i % 2]
              + random
                  .ints(random.nextInt(8), 0, parts.length)
                  .mapToObj(n -> parts[n])
                  .collect(joining());
      Script script = new Script(text);
      try {
        parse(script);
      } catch (Mistake e) {
        assertThat(script.pointAt(e)).as(text).startsWith("line ").endsWith("^");
        mistakes++;
      }
    }
    assertThat(mistakes).isBetween(1000, 4900);
  }
}
