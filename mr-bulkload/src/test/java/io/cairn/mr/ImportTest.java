package io.cairn.mr;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.hfile.Compression;
import io.cairn.table.Family;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is written is read back. */
class ImportTest extends CommandTest {
  @Test
  void everyTypeSurvivesInValuesAndInKeys() throws IOException {
    String ddl =
        "b boolean, t tinyint, s smallint, i int, l bigint, f float, d double, m decimal(10,2),"
            + " w decimal(30,5), x string, y binary, day date, at timestamp";
    String csv =
        """
        b,t,s,i,l,f,d,m,w,x,y,day,at
        true,127,32767,2147483647,9223372036854775807,NaN,1e300,99999999.99,1e24,"é,""\n",\\x00\\xff,2024-03-10,2024-03-10T02:30:00+01:00
        false,-128,-32768,-2147483648,-9223372036854775808,-0.0,-inf,-1.5,-0.00001,"",a,1969-12-31,1969-12-31 23:59:59.999999
        """;
    List<String> expected =
        List.of(
            "false|-128|-32768|-2147483648|-9223372036854775808|-0.0|-Infinity|-1.50|-0.00001||a"
                + "|1969-12-31|1969-12-31T23:59:59.999999Z",
            "true|127|32767|2147483647|9223372036854775807|NaN|1.0E300|99999999.99"
                + "|1000000000000000000000000.00000|é,\"\n|\\x00\\xFF|2024-03-10|2024-03-10T01:30:00Z");
    load(csv, "--schema", ddl, "--key", "i").succeeded();
    assertThat(rows()).isEqualTo(expected);
    load(csv, "--schema", ddl, "--key", "x,b,t,s,i,l,f,d,m,w,y,day,at", "--overwrite").succeeded();
    assertThat(rows()).isEqualTo(expected);
  }

  @Test
  void nullIsNotTheEmptyStringAndAKeyAloneIsARow() throws IOException {
    Run run = load("k,a,b\nr1,\"\",1\nr2,,\n", "--key", "k").succeeded();
    assertThat(rows()).containsExactly("r1||1", "r2|null|null");
    assertThat(run.out())
        .contains("loaded 2 rows", "read 2 = 2 loaded + 0 duplicates + 0 rejected");
  }

  @Test
  void aLaterLoadReplacesTheColumnsItNamesAndNoOthers() throws IOException {
    load("k,a,b,c\nr1,1,2,3\nr2,4,5,6\n", "--key", "k", "--family", "c=extra").succeeded();
    load("C,k,a\n,r1,7\n8,r3,\n").succeeded();
    assertThat(rows()).containsExactly("r1|7|2|null", "r2|4|5|6", "r3|null|null|8");
    load("k,a,b\nr2,,9\n", "--nulls", "keep").succeeded();
    assertThat(rows()).contains("r2|4|9|6");
  }

  @Test
  void theSameCommandWorksTwiceAndAnotherSchemaIsRefused() throws IOException {
    String[] flags = {"--key", "k", "--schema", "k string, a int", "--compression", "zstd"};
    load("k,a\nr,1\n", flags).succeeded();
    load("k,a\nr,2\n", flags).succeeded();
    load("k,a\nr,3\n", "--schema", "k string, a bigint").failed(2, "'a' is int", "--overwrite");
    load("k,a\nr,3\n", "--key", "a").failed(2, "its key is 'k'");
    load("k,a\nr,3\n", "--compression", "gz").failed(2, "other family settings");
    assertThat(rows()).containsExactly("r|2");
  }

  @Test
  void overwriteKeepsWhatItIsNotToldToChange() throws IOException {
    load("k,a\nr1,1\n", "--key", "k", "--splits", "m", "--compression", "zstd").succeeded();
    load("k,a\nr2,2\n", "--overwrite").succeeded();
    assertThat(rows()).containsExactly("r2|2");
    assertThat(source(table()).regions().toString()).isEqualTo("[m]");
    Family family = source(table()).family("d");
    assertThat(family.options().compression()).isEqualTo(Compression.ZSTD);
    load("a,k\n3,7\n", "--overwrite", "--key", "k").succeeded();
    assertThat(ddl()).isEqualTo("k string, a bigint");
    load("n,z\n5,x\n", "--overwrite", "--key", "n").succeeded();
    assertThat(ddl()).isEqualTo("n bigint, z string");
    assertThat(source(table()).regions().rangeCount()).isOne();
  }

  @Test
  void ofTwoLoadsWithOneTimestampTheLaterWins() throws IOException {
    load("k,c\nr,old\n", "--key", "k", "--timestamp", "5").succeeded();
    load("k,c\nr,new\n", "--timestamp", "5").succeeded();
    load("k,c\nr,older\n", "--timestamp", "4").succeeded();
    assertThat(cells(table())).containsExactly("r d:c@5=new");
  }

  @ParameterizedTest
  @CsvSource({"first, k|A|2", "last, k|C|1", "latest:n, k|B|3"})
  void duplicatesHaveOneWinnerHoweverTheInputIsCut(String rule, String winner) throws IOException {
    String csv = "k,v,n\nk,A,2\nk,B,3\nk,D,\nk,C,1\n";
    for (int bytes : List.of(1000, 12)) {
      Run run = load(csv, "--key", "k", "--duplicates", rule, "--overwrite", pieceBytes(bytes));
      assertThat(run.succeeded().out()).contains("read 4 = 1 loaded + 3 duplicates");
      assertThat(rows()).containsExactly(winner);
    }
  }

  @Test
  void copiesOfOneRowAreNoConflict() throws IOException {
    assertThat(load("k,v\na,1\na,1\n", "--key", "k").succeeded().out()).contains("1 duplicates");
  }

  @Test
  void aTimestampColumnKeepsVersionsAndANewerNullHidesThem() throws IOException {
    String csv = "k,a,b,ts\nr,a1,b1,1\nr,a3,,3\nr,a2,b2,2\n";
    Run run =
        load(csv, "--key", "k", "--timestamp-column", "ts", "--skip", "ts", "--versions", "2");
    assertThat(run.succeeded().out()).contains("read 3 = 2 loaded + 1 duplicates");
    assertThat(cells(table())).containsExactly("r d:a@3=a3", "r d:a@2=a2");
    assertThat(ddl()).isEqualTo("k string, a string, b string");
  }

  @Test
  void fieldsCanBeRenamedSkippedAndUnnamed() throws IOException {
    load("ID,Full Name,junk\n1,Ada,x\n", "--key", "k", "--rename", "id=k", "--skip", "junk")
        .succeeded();
    assertThat(ddl()).isEqualTo("k bigint, `Full Name` string");
    load("2,Bo\n", "--no-header").succeeded();
    load(" full_name , K\nCy,3\n").succeeded();
    assertThat(rows()).containsExactly("1|Ada", "2|Bo", "3|Cy");
  }

  @Test
  void aHeaderAloneMakesAnEmptyTable() throws IOException {
    load("k,a\n", "--key", "k").succeeded();
    assertThat(rows()).isEmpty();
  }

  @Test
  void pathsStayText() throws IOException {
    Path input = write("a b[1]*:%20${user.name}.csv", "k\nr\n");
    Path table = folder.resolve("t ${user.name}:%41{x}");
    run("import", input, table, "--key", "k").succeeded();
    assertThat(rows(table)).containsExactly("r");
  }

  @Test
  void aBinLargerThanMemorySpills() throws IOException {
    StringBuilder csv = new StringBuilder("k,v\n");
    IntStream.range(0, 20_000).forEach(i -> csv.append(i * 7919 % 10_000 + "," + i + "\n"));
    load(
            csv.toString(),
            "--key",
            "k",
            "--duplicates",
            "first",
            "-Dcairn.sort.bytes=1000",
            pieceBytes(40_000))
        .succeeded();
    assertThat(rows()).hasSize(10_000).startsWith("0|0", "1|7679").endsWith("9999|2321");
  }

  @Test
  void loadsThatRaceAllCommit() throws IOException {
    load("k,v\nr,0\n", "--key", "k").succeeded();
    Path a = write("a.csv", "k,v\na,1\n");
    Path b = write("b.csv", "k,v\nb,2\n");
    CompletableFuture<Run> rival = CompletableFuture.supplyAsync(() -> run("import", a, table()));
    run("import", b, table()).succeeded();
    rival.join().succeeded();
    assertThat(rows()).containsExactly("a|1", "b|2", "r|0");
  }

  @Test
  void aDryRunShowsThePlanAndWritesNothing() throws IOException {
    Run run = load("k,n\na,1\nb,2\nc,3\nd,4\n", "--key", "k, n", "--regions", "2", "--dry-run");
    assertThat(run.succeeded().out())
        .contains("schema: k string, n bigint", "(a, 1)", "2 regions for about 4 rows", "1.00x");
    assertThat(Files.exists(table())).isFalse();
  }
}
