package io.cairn.cli;

import static io.cairn.cli.Outcome.cairn;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairn.Cairn;
import io.cairn.table.TableVersion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShellTablesTest {
  @TempDir Path folder;
  private Shell shell;

  @BeforeEach
  void chooseWarehouse() {
    shell = new Shell(folder.resolve("warehouse"));
  }

  private TableVersion version(String table) throws IOException {
    return Cairn.table(shell.path(table), new Configuration()).latest();
  }

  @Test
  void tablesAreSplitAsHBaseSplitsThem() throws IOException {
    Path splits = Files.writeString(folder.resolve("splits.txt"), "bbbb\r\naaaa\n\\x80\n");

    shell.run(
        """
        create 'staff1','info','partition1',SPLITS=>['1000','2000','3000','4000']
        CREATE 'staff2','info',{NUMREGIONS=>15,SPLITALGO=>'HexStringSplit'}
        create 'staff3','p',SPLITS_FILE=>'%s'
        create 'bytes', NAME => 'f', SPLITS => ['\\x10', "\\x20\\xFF"]
        """
            .formatted(Path.of("").toAbsolutePath().relativize(splits)));

    assertThat(shell.run("get_splits 'staff1'"))
        .containsExactly("Total number of splits = 5", "1000", "2000", "3000", "4000");
    assertThat(version("staff1").descriptor().families())
        .extracting("name")
        .containsExactly("info", "partition1");
    assertThat(shell.run("get_splits 'staff2'")).hasSize(15).contains("11111111", "eeeeeeee");
    assertThat(shell.run("get_splits 'staff3'")).endsWith("aaaa", "bbbb", "\\x80");
    assertThat(version("bytes").regions()).hasToString("[\\x10,  \\xFF]");
    assertThat(shell.error("create 'x', 'f', NUMREGIONS => 3")).contains("needs a SPLITALGO");
    assertThat(shell.error("create 'staff1', 'f'")).contains("exists already");
    assertThat(shell.error("create 'x', 'f', VERSIONS => 3")).contains("a family's setting");
    assertThat(shell.error("create '.x', 'f'")).contains("cannot use the name");
    assertThat(shell.error("create 'x', '../f'")).contains("column 13", "cannot name a family");
    assertThat(shell.run("list 'staff[12]|x'"))
        .containsExactly("TABLE", "staff1", "staff2", "2 row(s)");
  }

  @Test
  void whatDescribePrintsCreatesTheSameFamily() throws IOException {
    shell.run(
        "create 't',{NAME=>'f',VERSIONS=>3,TTL=>86400,BLOOMFILTER=>'ROWCOL',COMPRESSION=>'SNAPPY'}");
    String family =
        "{NAME => 'f', VERSIONS => '3', KEEP_DELETED_CELLS => 'FALSE', DATA_BLOCK_ENCODING => 'FAST_DIFF', TTL => '86400 SECONDS', MIN_VERSIONS => '0', BLOOMFILTER => 'ROWCOL', IN_MEMORY => 'false', COMPRESSION => 'SNAPPY', BLOCKSIZE => '65536'}";

    assertThat(shell.run("describe 't'"))
        .containsExactly(
            "Table t is ENABLED", "t", "COLUMN FAMILIES DESCRIPTION", family, "1 row(s)");
    String ofHBase =
        family.replace(
            "SECONDS'", "SECONDS (1 DAY)', BLOCKCACHE => 'true', NEW_VERSION_BEHAVIOR => 'false'");
    assertThat(shell.outcome("create 'u', " + ofHBase).err()).contains("NOTE", "BLOCKCACHE");
    assertThat(version("u").descriptor()).isEqualTo(version("t").descriptor());
    assertThat(shell.error("alter 't', NAME => 'f', COMPRESSION => 'LZO'")).contains("column 40");
  }

  @Test
  void alterAddsChangesAndDeletesFamiliesWithTheirCells() throws IOException {
    shell.run("create 't', 'f', 'g'; put 't','a','f:q',1; put 't','b','g:q',2; flush 't'");

    shell.run("put 't','c','f:q',3; alter 't', {NAME => 'g', VERSIONS => 4}, 'h', 'delete' => 'f'");

    assertThat(version("t").descriptor().family("g").retention().versions()).isEqualTo(4);
    assertThat(shell.cells("alter 't', 'f'; put 't','d','h:q',4; scan 't'"))
        .containsExactly("b g:q 2", "d h:q 4");
    assertThat(shell.run("alter 't', MAX_FILESIZE => 1024 * 1024; desc 't'"))
        .contains("t, {CONFIGURATION => {'max-region-size' => '1048576'}}");
    assertThat(shell.error("alter 't', METHOD => 'delete', NAME => ['f', 'g', 'h']"))
        .contains("at least one family");
    assertThat(shell.error("alter 't', CONFIGURATION => {'retention' => 'soon'}"))
        .contains("column 45");
  }

  @Test
  void aDisabledTableTakesNoWritesFromAnyoneAndOnlyItCanBeDropped() throws IOException {
    shell.run("create 't', 'f', SPLITS => ['m']; put 't','a','f:q',1");
    assertThat(shell.error("drop 't'")).contains("disable it first");

    shell.run("disable 't'");

    assertThat(shell.run("is_disabled 't'; is_enabled 't'; alter 't', 'g'"))
        .containsExactly("true", "false", "Done.");
    assertThat(shell.error("scan 't'")).contains("is disabled");
    assertThatThrownBy(() -> Cairn.open(shell.path("t"))).hasMessageContaining("is disabled");
    Path tsv = Files.writeString(folder.resolve("in.tsv"), "b\t2\n");
    assertThat(
            cairn("importtsv", "-Dimporttsv.columns=HBASE_ROW_KEY,f:q", shell.path("t"), tsv)
                .error(1))
        .contains("is disabled");
    assertThat(shell.cells("enable 't'; scan 't'")).containsExactly("a f:q 1");
    assertThat(shell.run("put 't','b','f:q',2; truncate_preserve 't'; count 't'; get_splits 't'"))
        .endsWith("0 row(s)", "Total number of splits = 2", "m");
    assertThat(shell.run("disable 't'; truncate 't'; get_splits 't'; is_enabled 't'"))
        .endsWith("Total number of splits = 1", "true");
    assertThat(
            shell.run(
                "put 't','c','f:q',3; disable 't'; drop 't'; exists 't'; create 't', 'f'; count 't'"))
        .containsExactly("Table t does not exist", "Created table t", "0 row(s)");
  }

  @Test
  void namespacesHoldTables() {
    assertThat(shell.error("create 'sales:t', 'f'")).contains("unknown namespace 'sales'");

    shell.run(
        "create_namespace 'sales', 'owner' => 'ops'; create 'sales:t', 'f'; create 'default:u', 'f'");

    assertThat(shell.run("list_namespace; list; list_namespace_tables 'sales'"))
        .containsExactly(
            "NAMESPACE",
            "default",
            "sales",
            "2 row(s)",
            "TABLE",
            "u",
            "sales:t",
            "2 row(s)",
            "TABLE",
            "t",
            "1 row(s)");
    assertThat(
            shell.run(
                "alter_namespace 'sales', {METHOD => 'set', 'a' => 1}, {METHOD => 'unset', NAME => 'owner'}; describe_namespace 'sales'"))
        .contains("{NAME => 'sales', a => '1'}");
    assertThat(shell.error("drop_namespace 'sales'")).contains("only an empty namespace");
    assertThat(shell.error("drop_namespace 'default'")).contains("cannot be dropped");
    assertThat(shell.error("create_namespace '..'")).contains("cannot use the name");
    assertThat(
            shell.run("disable 'sales:t'; drop 'sales:t'; drop_namespace 'sales'; list_namespace"))
        .containsExactly("NAMESPACE", "default", "1 row(s)");
  }

  @Test
  void regionsAreCompactedSplitAndMergedByName() throws IOException {
    String puts =
        IntStream.range(10, 50)
            .mapToObj("put 't', %d, 'f:q', 'x'\n"::formatted)
            .collect(Collectors.joining());
    shell.run(
        "create 't', {NAME => 'f', BLOCKSIZE => 100}\n"
            + puts
            + "flush 't'; deleteall 't', 10; flush 't'");
    assertThat(version("t").slices()).hasSize(2);

    shell.run("compact 't'; major_compact 't', 'f'");
    assertThat(version("t").slices())
        .singleElement()
        .extracting(slice -> slice.file().cellCount())
        .isEqualTo(39L);

    shell.run("split 't'; split 't', '12'");
    List<String> names =
        shell.run("list_regions 't'").stream()
            .filter(line -> line.startsWith("t,"))
            .map(line -> line.split(" ")[0])
            .toList();
    assertThat(names).hasSize(3);
    assertThat(shell.error("merge_region '%s', '%s', true".formatted(names.get(0), names.get(2))))
        .contains("follow one another");
    assertThat(shell.error("split '%s', '46'".formatted(names.get(0))))
        .contains("not in the region");
    String merge = "merge_region '%s', '%s'".formatted(names.get(1).split("\\.")[1], names.get(0));
    assertThat(shell.run(merge + "; get_splits 't'; count 't'"))
        .containsExactly("Total number of splits = 2", names.get(2).split("[,.]")[1], "39 row(s)");
    assertThat(shell.error(merge)).contains("no region has this name");
  }

  @Test
  void aSnapshotOutlivesVacuumAndItsTable() {
    shell.run("create 't', 'f'; put 't','a','f:q','old',5; snapshot 't', '2026.monday'");
    String restore = "disable 't'; restore_snapshot '2026.monday'; enable 't'; scan 't'";
    assertThat(shell.error("snapshot 't', '2026.monday'")).contains("exists already");
    assertThat(shell.error("snapshot 't', '../t'")).contains("cannot name a snapshot");
    assertThat(shell.error("restore_snapshot '2026.monday'")).contains("disable it first");

    assertThat(shell.cells("put 't','b','f:q','new'; alter 't', 'g'; " + restore))
        .containsExactly("a f:q old");
    shell.run("truncate 't'");
    cairn("vacuum", shell.path("t"), "--retention", "0s", "--abandon-after", "0s").result();
    assertThat(shell.cells(restore)).containsExactly("a f:q old");
    assertThat(shell.cells("disable 't'; drop 't'; restore_snapshot '2026.monday'; scan 't'"))
        .containsExactly("a f:q old");
    assertThat(shell.cells("disable 't'; drop 't'; create 't', 'other'; " + restore))
        .containsExactly("a f:q old");

    // Of equal timestamps the later write wins, though the clone's history is shorter.
    assertThat(
            shell.cells(
                "clone_snapshot '2026.monday', 'u'; put 'u','a','f:q','own',5; flush 'u'; scan 'u'; scan 't'"))
        .containsExactly("a f:q own", "a f:q old");
    assertThat(shell.run("list_snapshots").get(1)).startsWith("2026.monday t (");
    assertThat(shell.run("delete_snapshot '2026.monday'; list_snapshots; count 'u'; list"))
        .endsWith("0 row(s)", "1 row(s)", "TABLE", "t", "u", "2 row(s)");
  }

  @Test
  void everyStatementHasHelpWhoseExamplesRun() {
    String groups =
        "help 'ddl'; help 'namespace'; help 'dml'; help 'tools'; help 'snapshots'; help 'general'";
    List<String> examples =
        shell.outcome(groups).lines().stream().filter(line -> line.matches(" {4}\\w.*")).toList();

    assertThat(examples.stream().map(line -> line.strip().replaceFirst("^t = ", "").split(" ")[0]))
        .containsAll(shell.statements());
    assertThat(shell.run(String.join("\n", examples)))
        .contains("COUNTER VALUE = -9", "CURRENT VALUE = Oslo, Norway");
    assertThat(shell.outcome("help").result()).contains("restore_snapshot", "merge_region");
  }
}
