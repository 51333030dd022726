package io.cairn.mr;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** Raw cells: importtsv, files for completebulkload, and copies of those. */
class ForHBaseTest extends CommandTest {
  private Run importTsv(String columns, String tsv, String... options) throws IOException {
    return run(
        "importtsv", "-Dimporttsv.columns=" + columns, options, table(), write("in.tsv", tsv));
  }

  private Path out() {
    return folder.resolve("out");
  }

  @Test
  void aMappingGivesExactlyItsBytes() throws IOException {
    String[] flags = {
      "--format", "hfiles", "--timestamp", "7", "--mapping", "k BIGINT :key, n INT f:n, t INT g:t#s"
    };
    run("import", write("in.csv", "k,n,t\n-5,1,\n3,,42\n4,,\n"), out(), flags)
        .failed(1, "line 4", "no value outside its key");
    assertThat(filesIn(folder)).containsExactly(folder.resolve("in.csv"));
    run("import", write("in.csv", "k,n,t\n-5,1,\n3,,42\n"), out(), flags).succeeded();
    assertThat(cells(out()))
        .containsExactly(
            "\\x00\\x00\\x00\\x00\\x00\\x00\\x00\\x03 g:t@7=42",
            "\\xFF\\xFF\\xFF\\xFF\\xFF\\xFF\\xFF\\xFB f:n@7=\\x00\\x00\\x00\\x01");
    assertThat(filesIn(out()))
        .allMatch(file -> out().relativize(file).toString().matches("[fg]/\\p{XDigit}{32}"));
    run("import", folder.resolve("in.csv"), out(), flags).failed(1, "already exists");
  }

  @Test
  void whatHBaseCouldNotUseNeedsAChoice() throws IOException {
    Path in = write("in.csv", "k,v\n1,x\n");
    run("import", in, out(), "--format", "hfiles", "--key", "k").failed(2, "--key-encoding cairn");
    String[] chosen = {
      "--format", "hfiles", "--key", "k", "--key-encoding", "cairn", "--compression", "zstd"
    };
    run("import", in, out(), chosen).failed(2, "zstd-framing");
    run("import", in, out(), chosen, "--zstd-framing", "hadoop").succeeded();
    assertThat(cells(out())).hasSize(1);
  }

  @Test
  void importTsvKeepsHBasesLeniencyAndWhatItSkips() throws IOException {
    String tsv = "r1\t\"a\t1\nr2\tshort\nr3\ta\tb\tlong\nalone\nr1\tlast\nr4\t\t\n";
    Run run =
        importTsv(
            "HBASE_ROW_KEY,f:a,g",
            tsv,
            "-Dimporttsv.timestamp=9",
            "-Dimporttsv.log.bad.lines=true");
    assertThat(run.succeeded().out()).contains("read 6 = 3 loaded + 1 duplicates + 2 rejected");
    assertThat(run.err()).contains("line 3: the line has more than 3 fields", "line 4");
    assertThat(cells(table()))
        .containsExactly("r1 f:a@9=last", "r1 g:@9=1", "r2 f:a@9=short", "r4 f:a@9=", "r4 g:@9=");
    assertThat(rejects(run).resolve("part-00000.tsv")).hasContent("r3\ta\tb\tlong\nalone\n");
  }

  @Test
  void importTsvTakesTimestampsAndCellTtls() throws IOException {
    String tsv = "1|a|old|0\n2|a|new|0\n2|a|newer|0\n3|b|expired|1000\n4|c||0\nx|d|v|0\n";
    importTsv(
            "HBASE_TS_KEY,HBASE_ROW_KEY,f:v,HBASE_CELL_TTL",
            tsv,
            "-Dimporttsv.separator=|",
            "-Dimporttsv.skip.empty.columns=true",
            "-Dimporttsv.bulk.output=" + out())
        .succeeded();
    assertThat(cells(out())).containsExactly("a f:v@2=newer", "a f:v@1=old");
    assertThat(table()).doesNotExist();
  }

  @Test
  void theSeparatorIsAnyOneByte() throws IOException {
    Path in = write("in.tsv", new byte[] {'a', (byte) 0xFE, '1'});
    String[] flags = {"-Dimporttsv.columns=HBASE_ROW_KEY,f:v", "-Dimporttsv.timestamp=7"};
    run("importtsv", flags, "-Dimporttsv.separator=þ", table(), in).failed(2, "a single byte");
    run("import", in, table(), "--separator", "\\xFE").failed(2, "a separator is one character");
    run("importtsv", flags, "-Dimporttsv.separator=\\xFE", table(), in).succeeded();
    assertThat(cells(table())).containsExactly("a f:v@7=1");
  }

  @Test
  void bulkOutputFollowsTheTablesRegionsAndFamilies() throws IOException {
    importTsv("HBASE_ROW_KEY,f:v", "a\t1\n", "--splits", "m").succeeded();
    String bulk = "-Dimporttsv.bulk.output=" + out();
    importTsv("HBASE_ROW_KEY,g:v", "a\t1\nz\t2\n", bulk).failed(2, "unknown family 'g'");
    importTsv("HBASE_ROW_KEY,f:v", "a\t1\n", bulk, "--retention", "1d").failed(2, "are for tables");
    importTsv("HBASE_ROW_KEY,g:v", "a\t1\nz\t2\n", bulk, "-Dno.strict=true").succeeded();
    assertThat(filesIn(out())).hasSize(2);
  }

  @Test
  void importTsvRefusesWhatItCannotHonour() throws IOException {
    String columns = "HBASE_ROW_KEY,f:v";
    importTsv(columns, "bad\n").failed(1, "every record is bad");
    importTsv(columns, "a\t1\nbad\n", "-Dimporttsv.skip.bad.lines=false").failed(1, "line 2");
    importTsv(columns, "a\t1\n", "-Dcreate.table=no").failed(1, "create.table");
    importTsv(columns, "a\t1\n", "-Dimporttsv.mapper.class=My").failed(2, "mapper.class");
    importTsv(columns, "a\t1\n", "-Dimporttsv.seperator=,").failed(2, "'importtsv.separator'");
    importTsv(columns + ",HBASE_CELL_VISIBILITY", "a\t1\tx\n").failed(2, "HBASE_CELL_VISIBILITY");
    importTsv("f:v", "a\n").failed(2, "HBASE_ROW_KEY");
    Run dry = importTsv(columns, "a\t1\nbad\n", "-Dimporttsv.dry.run=true").succeeded();
    assertThat(dry.out()).contains("1 rejected");
    assertThat(table()).doesNotExist();
    load("k,v\na,1\n", "--key", "k").succeeded();
    importTsv("HBASE_ROW_KEY,d:v", "a\t1\n").failed(2, "holds typed rows");
  }

  @Test
  void aCopyKeepsEveryVersionAndTimestamp() throws IOException {
    String tsv = "a\t1\tx\na\t2\ty\nz\t3\tz\n";
    importTsv("HBASE_ROW_KEY,HBASE_TS_KEY,f:v", tsv, "-Dimporttsv.bulk.output=" + out())
        .succeeded();
    run("import", out(), table(), "--key", "k").failed(2, "--key does not apply");
    run("import", out(), table(), "--splits", "m", "--compression", "gz").succeeded();
    assertThat(cells(table())).containsExactly("a f:v@2=y", "a f:v@1=x", "z f:v@3=z");
    assertThat(source(table()).files()).hasSize(2);
  }
}
