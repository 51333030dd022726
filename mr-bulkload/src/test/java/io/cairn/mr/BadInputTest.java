package io.cairn.mr;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Bad input gets one message with its place and its cause, and changes nothing. */
class BadInputTest extends CommandTest {
  private static final String[] TYPED = {"--key", "k", "--schema", "k string, n int"};

  private static String goodLines(int from, int to) {
    return IntStream.range(from, to)
        .mapToObj(i -> "r" + i + "," + i + "\n")
        .collect(Collectors.joining());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '~',
      textBlock =
          """
          x,abc          # column 'n': 'abc' is not a valid int
          x,2147483648   # out of range
          x,1.5          # not whole
          x              # the record has 1 field instead of 2
          x,1,2          # the record has 3 fields instead of 2
          ,1             # key column 'k' has no value
          "",1           # the row key is empty
          "x,1           # the quote that opens field 1 is never closed
          "x"y,1         # text after its closing quote
          r7,8           # duplicate key 'r7'
          """)
  void theLineIsRightHoweverTheFileIsCut(String line, String cause) throws IOException {
    load("k,n\nold,1\n", TYPED).succeeded();
    List<Path> before = filesIn(table());
    String csv =
        "k,n\n\"two\nlines\",0\n\n" + goodLines(0, 300) + line + "\n" + goodLines(300, 400);
    load(csv, pieceBytes(1000)).failed(1, folder.resolve("in.csv") + ", line 305", cause);
    assertThat(filesIn(table())).isEqualTo(before);
  }

  @Test
  void aDuplicateNamesBothPlaces() throws IOException {
    run("import", write("a.csv", "k,n\nx,1\n"), write("b.csv", "k,n\ny,1\nx,2\n"), table(), TYPED)
        .failed(1, "'x'", "a.csv, line 2", "b.csv, line 3", "--duplicates");
    assertThat(table()).doesNotExist();
  }

  @Test
  void aStrayQuoteNeverSwallowsRowsIntoAReject() throws IOException {
    load("k,n\na,1\n\"b,2\nc,3\nd,4\"\ne,5\n", "--key", "k", "--max-bad-records", "9")
        .failed(1, "line 3", "quote");
  }

  @Test
  void rejectsCanBeRepairedAndLoaded() throws IOException {
    String csv = "k;n\na;1\n\"b;\"\"\";abc\nc;3\nd\n";
    Run run =
        load(csv, "--key", "k", "--types", "n int", "--separator", ";", "--max-bad-records", "2");
    assertThat(run.succeeded().out()).contains("read 4 = 2 loaded + 0 duplicates + 2 rejected");
    assertThat(rejects(run).resolve("_reasons.txt"))
        .content()
        .contains("in.csv, line 3: column 'n': 'abc' is not a valid int", "in.csv, line 5");
    Path records = rejects(run).resolve("part-00000.csv");
    Files.writeString(
        records, Files.readString(records).replace("abc", "2").replace("d\n", "d;4\n"));
    run("import", rejects(run), table()).succeeded();
    assertThat(rows()).containsExactly("a|1", "b;\"|2", "c|3", "d|4");
  }

  @Test
  void rejectsKeepASeparatorAtTheEndOfEachLine() throws IOException {
    Run run =
        load("k,n,\na,1,\nb,x,\n", "--key", "k", "--types", "n int", "--max-bad-records", "1");
    assertThat(rejects(run.succeeded()).resolve("part-00000.csv")).hasContent("k,n,\nb,x,\n");
  }

  @Test
  void theLimitOnBadRecordsCountsAllPieces() throws IOException {
    String csv = "k,n\nx,bad\n" + goodLines(0, 300) + "y,bad\n";
    run("import", write("in.csv", csv), table(), TYPED, "--max-bad-records", 1, pieceBytes(1000))
        .failed(1, "more than 1 bad records", "line 2");
    run("import", write("in.csv", "k,n\nx,bad\n"), table(), TYPED, "--max-bad-records", 9)
        .failed(1, "every record is bad", "line 2");
    assertThat(table()).doesNotExist();
  }

  @Test
  void mistakesInTheCommandAreNamed() throws IOException {
    run("import", folder.resolve("none.csv"), table(), TYPED).failed(1, "none.csv does not exist");
    run("import", folder.resolve("*.none"), table(), TYPED).failed(1, "no file matches");
    load("name,user_id\na,1\n").failed(2, "needs a key", "--key 'user_id'");
    load("name\na\n", "--key", "nane").failed(2, "did you mean 'name'");
    load("k,m,o\na,1,2\n", TYPED).failed(1, "unknown column 'm'", "--skip 'm,o'");
    load("n\n1\n", TYPED).failed(1, "lacks the key column 'k'");
    load("k,n,N\na,1,2\n", TYPED).failed(1, "two columns named 'N'");
    load("", "--key", "k").failed(1, "has no columns");
    load("k\na\n", "--key", "k", "--compression", "zst").failed(2, "did you mean 'zstd'");
    load("k\na\n", "--key", "k", "--regoins", "2").failed(2, "--regions");
    load("k\na\n", "--key", "k", "--timestamp", "-1").failed(2, "timestamp -1");
    load("k\na\n", "--key", "k", "--skip", "z").failed(2, "unknown field 'z'");
    assertThat(table()).doesNotExist();
  }

  @Test
  void filesWithOtherColumnsAreRefused() throws IOException {
    Path a = write("a.csv", "k,x,y\n1,2,3\n");
    run("import", a, write("b.csv", "k,x\n2,3\n"), table(), "--key", "k")
        .failed(1, "b.csv lacks the column 'y'");
  }

  @Test
  void aFolderThatIsNotCairnsIsLeftAlone() throws IOException {
    Path precious = write("table/data/notes.txt", "mine");
    load("k\na\n", "--key", "k", "--overwrite").failed(1, "neither a table nor an empty folder");
    assertThat(filesIn(table())).containsExactly(precious);
  }

  @Test
  void inputPastALimitIsRefused() throws IOException {
    load("k,n\n" + "x".repeat(32_768) + ",1\n", TYPED).failed(1, "line 2", "the limit is 32767");
    load("k,v\na," + "x".repeat(17 << 20) + "\n", "--key", "k").failed(1, "line 2", "16 MiB");
  }

  @Test
  void controlCharactersDoNotReachTheTerminal() throws IOException {
    load("k,n\na,\u001B[2J\n", TYPED).failed(1, "'\\x1B[2J'");
  }
}
