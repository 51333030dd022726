package io.cairn.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.Cairn;
import io.cairn.Table;
import io.cairn.api.Put;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShellRowsTest {
  private Shell shell;

  @BeforeEach
  void createTable(@TempDir Path warehouse) {
    shell = new Shell(warehouse);
    shell.run("create 't', {NAME => 'f', VERSIONS => 3}, 'g'");
  }

  @Test
  void resultsHaveTheShapeOfHBasesShell() {
    String script =
        """
        put 't', 'r1', 'f:a', 'x', 5
        PUT 't', 'r1', 'g:', 7, 6
        get 't', 'r1'
        Scan 't'
        get 't', 'none'
        incr 't', 'r2', 'f:n'
        incr 't', 'r2', 'f:n', -5
        get_counter 't', 'r2', 'f:n'
        append 't', 'r1', 'f:a', "y\\n"
        count 't', INTERVAL => 2
        exit
        never read
        """;

    assertThat(shell.outcome(script).result())
        .isEqualTo(
            """
            COLUMN                CELL
             f:a                  timestamp=5, value=x
             g:                   timestamp=6, value=7
            1 row(s)
            ROW                   COLUMN+CELL
             r1                   column=f:a, timestamp=5, value=x
             r1                   column=g:, timestamp=6, value=7
            1 row(s)
            COLUMN                CELL
            0 row(s)
            COUNTER VALUE = 1
            COUNTER VALUE = -4
            COUNTER VALUE = -4
            CURRENT VALUE = xy\\x0A
            Current count: 2, row: r2
            2 row(s)
            """);
  }

  @Test
  void aScanTakesAStartALimitAndAFilter() {
    shell.run("put 't','0','f:q','x'; put 't','a0','f:q','y'; put 't','b','f:q','x'");
    shell.run("abcdef".replaceAll("\\w", "put 't', 'a$0', 'f:q', 'x'\n"));

    assertThat(
            shell.cells(
                "scan 't',{STARTROW=>'a',LIMIT=>5,FILTER=>\"PrefixFilter('a') AND ValueFilter(=,'binary:x')\"}"))
        .containsExactly("aa f:q x", "ab f:q x", "ac f:q x", "ad f:q x", "ae f:q x");
    assertThat(shell.cells("scan 't', startrow: 'ab', stoprow: 'a0', reversed: true"))
        .containsExactly("ab f:q x", "aa f:q x");
    assertThat(shell.run("count 't', ROWPREFIXFILTER => 'a'")).containsExactly("7 row(s)");
  }

  @Test
  void binaryKeysSortAsBytesAndNoControlCharacterIsPrinted() {
    shell.run(
        """
        put 't', "\\x00\\xFF", "f:\\e[2J", "\\e]0;x\\a\\u009B北"
        put 't', '\\x00', 'f:q', "\\xFF"
        """);

    assertThat(shell.cells("scan 't'"))
        .containsExactly(
            "\\x00\\xFF f:\\x1B[2J \\x1B]0;x\\x07\\xC2\\x9B\\xE5\\x8C\\x97", "\\x5Cx00 f:q \\xFF");
    assertThat(shell.cells("scan 't', FORMATTER => 'toString'"))
        .containsExactly("\\x00\\xFF f:\\x1B[2J \\x1B]0;x\\x07\\x9B北", "\\x00 f:q \\xFF");
    assertThat(shell.cells("get 't', \"\\x00\\xff\", MAXLENGTH => 6"))
        .containsExactly("f:\\x1B[2J \\x1B]0");
    assertThat(shell.error("get \"\\e[2J\", '\033'")).doesNotContain("\033");
  }

  @Test
  void columnsVersionsTimesAndFormattersChooseCells() {
    shell.run(
        """
        put 't','r','f:a','one',1; put 't','r','f:a','two',2; put 't','r','f:a','three',3
        put 't','r','f:b:c',Bytes.toBytes(-7),2; put 't','r','g:d',Bytes.toBytes(1.5),9
        """);

    assertThat(shell.cells("get 't','r',{COLUMN=>'f:a',VERSIONS=>2}"))
        .containsExactly("f:a three", "f:a two");
    assertThat(shell.cells("get 't','r',COLUMN=>'f:a',VERSIONS=>9,TIMERANGE=>[1,3]"))
        .containsExactly("f:a two", "f:a one");
    assertThat(shell.cells("get 't','r','f:a',TIMESTAMP=>1")).containsExactly("f:a one");
    assertThat(shell.cells("get 't','r',['f:b:c:toLong','g:d:toDouble'],'f:a:toInt'"))
        .containsExactly("f:a three", "f:b:c -7", "g:d 1.5");
    assertThat(shell.cells("scan 't',COLUMNS=>['g']"))
        .containsExactly("r g:d ?\\xF8" + "\\x00".repeat(6));
  }

  @Test
  void deleteTakesOneVersionAndDeleteallEvery() {
    shell.run("123".replaceAll("\\w", "put 't','r','f:a','v$0',$0; put 't','p$0','g:b','x'\n"));
    String versions = "; get 't','r',VERSIONS=>3";

    assertThat(shell.cells("delete 't','r','f:a',2" + versions))
        .containsExactly("f:a v3", "f:a v1");
    assertThat(shell.cells("delete 't','r','f:a'" + versions)).containsExactly("f:a v1");
    assertThat(shell.cells("put 't','r','f:a','v9',9; deleteall 't','r','f:a',5" + versions))
        .containsExactly("f:a v9");
    assertThat(shell.cells("put 't','r','g:b','y'; deleteall 't','r','f'" + versions))
        .containsExactly("g:b y");
    assertThat(shell.cells("deleteall 't','p1'; scan 't'"))
        .containsExactly("p2 g:b x", "p3 g:b x", "r g:b y");
    assertThat(shell.cells("deleteall 't',{ROWPREFIXFILTER=>'p'}; scan 't'"))
        .containsExactly("r g:b y");
    assertThat(shell.error("deleteall 't',{ROWPREFIXFILTER=>''}")).contains("1 to 32767 bytes");
    assertThat(shell.cells("put 't','old','f:a','x',1,{TTL=>1000}; get 't','old'")).isEmpty();
  }

  @Test
  void aScriptStopsAtItsFirstErrorAndKeepsWhatCameBefore() {
    String script =
        """
        put 't', 'r1', 'f:a', 'x'
        # the next statement is wrong
        put 't', 'r2',
            'ff:a', 'x'
        put 't', 'r3', 'f:a', 'x'
        """;

    assertThat(shell.error(script))
        .isEqualTo(
            """
            cairn: line 4, column 5: unknown family 'ff'; did you mean 'f'? (choices: f, g)
                  'ff:a', 'x'
                  ^
            """);
    assertThat(shell.cells("scan 't'")).containsExactly("r1 f:a x");
    assertThat(shell.error("\nincr 't', 'r1', 'f:a'")).startsWith("cairn: line 2: ");
    assertThat(shell.error("scan 't', LIMT => 1")).contains("column 11", "did you mean 'LIMIT'");
    assertThat(shell.error("scna 't'")).contains("column 1", "did you mean 'scan'");
    assertThat(shell.error("scan t")).contains("column 6", "text needs quotes");
    assertThat(shell.error("put 't', 'r'")).contains("column 13", "expected a column");
    assertThat(shell.error("get 't', 'r', VERSIONS => 0")).contains("column 27");
    assertThat(shell.error("put 't','r','f:a','x',{VISIBILITY=>'secret'}"))
        .contains("does not support VISIBILITY");
  }

  @Test
  void aTableThatAnotherWriterHasOpenCanBeReadCompactedAndSnapshotted() throws IOException {
    try (Table other = Cairn.open(shell.path("t"))) {
      other.put(new Put("r").add("f", "a", "unflushed"));

      assertThat(
              shell.cells(
                  "scan 't'; major_compact 't'; split 't', 'm'; snapshot 't', 's'; get 't', 'r'"))
          .containsExactly("r f:a unflushed", "f:a unflushed");
      assertThat(shell.error("put 't', 'r', 'f:a', 'x'")).contains("open for writing elsewhere");
      assertThat(shell.error("disable 't'")).contains("open for writing elsewhere");
      other.put(new Put("r").add("f", "a", "later"));
    }

    assertThat(shell.cells("clone_snapshot 's', 'u'; scan 'u'; put 'u', 'q', 'f:a', 1; scan 'u'"))
        .containsExactly("r f:a unflushed", "q f:a 1", "r f:a unflushed");
    assertThat(
            shell.cells(
                "disable 't'; restore_snapshot 's'; enable 't'; scan 't'; flush 't'; scan 't', VERSIONS => 3"))
        .containsExactly("r f:a unflushed", "r f:a unflushed");
  }

  @Test
  void aTypedColumnTakesTextAsAValueOfItsType() {
    Outcome.cairn(
            "create", shell.path("typed"), "--schema", "id string, n int, s string", "--key", "id")
        .result();

    shell.run(
        """
        put 'typed', 'a', 'd:n', '1234'; put 'typed', 'a', 'd:s', 1234
        put 'typed', 'b', 'd:n', "\\x00\\x00\\x00\\x07"
        """);

    assertThat(Outcome.cairn("scan", shell.path("typed"), "--format", "csv").lines())
        .containsExactly("id,n,s", "a,1234,1234", "b,7,");
    assertThat(shell.error("put 'typed', 'a', 'd:n', 'abcd'")).contains("column 26", "abcd");
    assertThat(shell.error("put 'typed', 'a', 'd:other', 1")).contains("unknown column");
    assertThat(shell.error("alter 'typed', 'e', {NAME => 'd', METHOD => 'delete'}"))
        .contains("first family");
  }
}
