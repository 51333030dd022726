package io.cairn.hbase;

import static io.cairn.hbase.HBaseRoot.CONF;
import static io.cairn.hbase.HBaseRoot.TABLE;
import static io.cairn.hbase.HBaseRoot.entry;
import static io.cairn.hbase.HBaseRoot.half;
import static io.cairn.hbase.HBaseRoot.message;
import static io.cairn.hbase.HBaseRoot.put;
import static io.cairn.hbase.HBaseRoot.region;
import static io.cairn.hbase.HBaseRoot.rows;
import static io.cairn.hbase.HBaseRoot.text;
import static io.cairn.hbase.HBaseRoot.values;
import static io.cairn.hbase.HBaseRoot.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairn.Cairn;
import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteString;
import io.cairn.cell.Cell;
import io.cairn.cell.CellCursor;
import io.cairn.cell.KeyRange;
import io.cairn.error.CairnException;
import io.cairn.error.CorruptFileException;
import io.cairn.hfile.BlockEncoding;
import io.cairn.hfile.BloomType;
import io.cairn.hfile.CompactionOutput;
import io.cairn.hfile.Compression;
import io.cairn.hfile.ProtoMessage;
import io.cairn.plan.ScanPlan;
import io.cairn.plan.ScanSpec;
import io.cairn.plan.Source;
import io.cairn.scan.Retention;
import io.cairn.table.Family;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SnapshotTest {
  private static final Region WHOLE = region("", "");
  private static final Region PARENT = new Region(TABLE, 1, KeyRange.ALL, true);
  private static final Region ELSEWHERE =
      new Region(new TableName("ns", "old-1.b"), 3, KeyRange.ALL, false);

  private HBaseRoot hbase;

  @BeforeEach
  void createRoot(@TempDir Path directory) {
    hbase = new HBaseRoot(directory.resolve("h base:%20*"));
  }

  @Test
  void namesTheMobRegionAsHBaseDoes() {
    assertThat(Region.mobOf(TABLE).encodedName()).isEqualTo("8710f5362b237e340ba83eeb6e111434");
  }

  @ParameterizedTest
  @ValueSource(strings = {"data", "archive/data", ".tmp/data", "mobdir/data"})
  void findsAFileWhereverHBaseKeepsIt(String area) throws IOException {
    write(hbase.path(area, WHOLE, "a1"), rows("v", "r"));
    assertThat(values(hbase.list(WHOLE, entry("a1")).publish().open())).containsExactly("r=v");
  }

  @Test
  void aSplitParentServesItsRowsOnce() throws IOException {
    write(hbase.path("data", PARENT, "a1"), rows("v", "a", "b", "c", "d"));
    String reference = "a1." + PARENT.encodedName();
    hbase.list(region("c", ""), entry(reference).bytes(2, half("c", true)));
    hbase.list(PARENT, entry("a1"));
    hbase.list(region("", "c"), entry(reference).bytes(2, half("c", false)));
    Source source = hbase.publish().open();
    assertThat(values(source)).containsExactly("a=v", "b=v", "c=v", "d=v");
    assertThat(source.regions().keys()).containsExactly(text("c"));
  }

  @Test
  void followsLinksAndReferencesToLinks() throws IOException {
    write(hbase.path("archive/data", ELSEWHERE, "a1"), rows("link", "a"));
    write(hbase.path("archive/data", ELSEWHERE, "a2"), rows("half", "b", "c"));
    String link = "ns=old-1.b=" + ELSEWHERE.encodedName() + "-";
    hbase.list(region("", "c"), entry(link + "a1"));
    hbase.list(region("c", ""), entry(link + "a2.ff").bytes(2, half("c", true)));
    assertThat(values(hbase.publish().open())).containsExactly("a=link", "c=half");
  }

  @ParameterizedTest
  @CsvSource({"'', false", "b, false", "b, true"})
  void aReferenceThatWouldHideRowsOfItsRegionIsDamage(String splitRow, boolean top)
      throws IOException {
    write(hbase.path("data", PARENT, "a1"), rows("v", "a", "c"));
    hbase.list(WHOLE, entry("a1." + PARENT.encodedName()).bytes(2, half(splitRow, top)));
    assertThatThrownBy(hbase.publish()::open).hasMessageContaining("does not fit its region");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void readsWhatAnOldManifestLeavesOutFromTheFiles(boolean protobuf) throws IOException {
    write(hbase.path("data", PARENT, "a1"), rows("v", "b"));
    String name = "a1." + PARENT.encodedName();
    ByteString key = HBaseRoot.splitKey("b");
    ByteBuilder reference =
        protobuf
            ? new ByteBuilder().putInt(ProtoMessage.MAGIC).put(half("b", true))
            : new ByteBuilder().putByte(1).putByte(key.length()).put(key);
    Path file = hbase.path("data", WHOLE, name);
    Files.createDirectories(file.getParent());
    Files.write(file, reference.copy().array());
    Source source = hbase.list(WHOLE, message().bytes(1, text(name))).publish().open();
    assertThat(values(source)).containsExactly("b=v");
    assertThat(source.files().get(0).length())
        .isEqualTo(Files.size(hbase.path("data", PARENT, "a1")));
  }

  @Test
  void theLaterBulkLoadWinsATie() throws IOException {
    write(hbase.path("data", WHOLE, "a1_SeqId_10_"), rows("new", "r"));
    write(hbase.path("data", WHOLE, "a2_SeqId_9_"), rows("old", "r"));
    hbase.list(WHOLE, entry("a1_SeqId_10_"), entry("a2_SeqId_9_"));
    assertThat(values(hbase.publish().open())).containsExactly("r=new");
  }

  @ParameterizedTest
  @CsvSource({"a1, a2", "a2, a1"})
  void aFileThatACompactionReplacedIsDiscarded(String first, String second) throws IOException {
    write(hbase.path("data", WHOLE, "a1"), rows("deleted", "a"));
    CompactionOutput.write(hbase.path("data", WHOLE, "a2"), rows("kept", "b"), "a0", "a1");
    write(hbase.path("data", WHOLE, "a3"), rows("later", "c"));
    hbase.list(WHOLE, entry(first), entry(second), entry("a3"));
    assertThat(values(hbase.publish().open())).containsExactly("b=kept", "c=later");
  }

  @Test
  void aCompactionInOneDaughterLeavesTheOthersReference() throws IOException {
    Region lower = region("", "c");
    String reference = "a1." + PARENT.encodedName();
    write(hbase.path("data", PARENT, "a1"), rows("parent", "a", "b", "c"));
    CompactionOutput.write(hbase.path("data", lower, "a2"), rows("kept", "b"), reference);
    hbase.list(lower, entry(reference).bytes(2, half("c", false)), entry("a2"));
    hbase.list(region("c", ""), entry(reference).bytes(2, half("c", true)));

    List<String> read = new ArrayList<>();
    try (CellCursor cells =
        ScanPlan.of(hbase.publish().open(), ScanSpec.all()).whole().openCells(CONF)) {
      while (cells.next()) {
        read.add(cells.cell().row() + "=" + cells.cell().value());
      }
    }
    assertThat(read).containsExactly("b=kept", "c=parent");
  }

  @Test
  void planningOpensNoFileAndReadingMissesNone() throws IOException {
    Source source = hbase.list(WHOLE, entry("a1")).publish().open();
    assertThat(ScanPlan.of(source, ScanSpec.all()).splits(CONF, 4)).hasSize(1);
    assertThatThrownBy(() -> values(source))
        .isInstanceOf(FileNotFoundException.class)
        .hasMessageContaining(hbase.path("archive/data", WHOLE, "a1").toString());
  }

  @Test
  void resolvesMobValuesInTheTableThatOwnsThem() throws IOException {
    String value = "x".repeat(100);
    write(hbase.path("mobdir/data", Region.mobOf(TABLE), "b1"), rows(value, "a", "b", "d"));
    write(hbase.path("archive/data", Region.mobOf(ELSEWHERE.table()), "b1"), rows("y", "c"));
    write(
        hbase.path("data", WHOLE, "a1"),
        List.of(
            pointer("a", 100, "b1", "t"),
            pointer("c", 1, "b1", "ns:old-1.b"),
            pointer("d", 100, "b1", "t")));
    hbase.list(Region.mobOf(TABLE), entry("b1")).list(WHOLE, entry("a1"));
    assertThat(values(hbase.publish().open())).containsExactly("a=" + value, "c=y", "d=" + value);
  }

  @ParameterizedTest
  @CsvSource({
    "b, 1, b1, t, lacks the MOB value of row 'b'",
    "a, 2, b1, t, lacks the MOB value of row 'a'",
    "a, 1, ../b1, t, is malformed",
    "a, 1, b1, ..:t, is no table name"
  })
  void aBadMobPointerIsAnError(String row, int length, String file, String table, String error)
      throws IOException {
    write(hbase.path("mobdir/data", Region.mobOf(TABLE), "b1"), rows("v", "a", "c"));
    write(hbase.path("data", WHOLE, "a1"), List.of(pointer(row, length, file, table)));
    Source source = hbase.list(WHOLE, entry("a1")).publish().open();
    assertThatThrownBy(() -> values(source))
        .isInstanceOf(CorruptFileException.class)
        .hasMessageContaining(error);
  }

  private static Cell pointer(String row, int length, String file, String table) {
    Cell cell = put(row, 5, "");
    cell.value().set(new ByteBuilder().putInt(length).put(text(file)).view());
    ByteBuilder tags = new ByteBuilder().putShort(1).putByte(5);
    cell.tags().set(tags.putShort(1 + table.length()).putByte(6).put(text(table)).view());
    return cell;
  }

  @ParameterizedTest
  @CsvSource({"1, cell ACLs", "2, visibility labels"})
  void refusesCellsThatNotEveryoneMayRead(int tag, String feature) throws IOException {
    Cell cell = put("r", 5, "secret");
    cell.tags().set(new ByteBuilder().putShort(2).putByte(tag).putByte(0).view());
    write(hbase.path("data", WHOLE, "a1"), List.of(cell));
    Source source = hbase.list(WHOLE, entry("a1")).publish().open();
    assertThatThrownBy(() -> values(source)).hasMessageContaining(feature);
  }

  @Test
  void takesTheSettingsOfAFamily() throws IOException {
    hbase.set("VERSIONS", "3").set("MIN_VERSIONS", "1").set("TTL", "60");
    hbase.set("KEEP_DELETED_CELLS", "true").set("COMPRESSION", "lzo").set("BLOCKSIZE", "4096");
    hbase.set("DATA_BLOCK_ENCODING", "DIFF").set("BLOOMFILTER", "ROWPREFIX_FIXED_LENGTH");
    hbase.set("RowPrefixBloomFilter.prefix_length", "4");
    Family family = hbase.list(WHOLE).publish().open().family("f");
    assertThat(family.retention()).isEqualTo(new Retention(3, 1, 60, Retention.KeepDeleted.TRUE));
    assertThat(family.options())
        .isEqualTo(
            Family.named("f")
                .options()
                .withEncoding(BlockEncoding.DIFF)
                .withCompression(Compression.GZ)
                .withBloom(BloomType.ROWPREFIX_FIXED_LENGTH, 4)
                .withBlockSize(4096));
  }

  @ParameterizedTest
  @CsvSource({
    "ENCRYPTION, AES, uses encryption",
    "NEW_VERSION_BEHAVIOR, TRUE, uses NEW_VERSION_BEHAVIOR",
    "VERSIONS, many, has VERSIONS = 'many'",
    "TTL, 0, has TTL = '0'",
    "KEEP_DELETED_CELLS, SOME, has KEEP_DELETED_CELLS = 'SOME'"
  })
  void refusesAFamilyItWouldReadWrongly(String attribute, String value, String error)
      throws IOException {
    assertRefused(hbase.set(attribute, value).list(WHOLE).publish(), "family 'f'", error);
  }

  @ParameterizedTest
  @CsvSource({
    "-b c-, 'none holds the rows [b, c)'",
    "b-, 'none holds the rows [, b)'",
    "-b, 'none holds the rows [b, )'",
    "-c b-, overlap",
    "- b-, overlap"
  })
  void regionsMustTileTheKeys(String ranges, String error) throws IOException {
    for (String range : ranges.split(" ")) {
      hbase.list(region(range.split("-", -1)[0], range.split("-", -1)[1]));
    }
    assertRefused(hbase.publish(), "data.manifest", error);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"../a1", "/a1", "a1/../a2", "..=ab-a1", "..=t=ab-a1", "x/y=ab-a1", "a1..", ""})
  void aFileNameCannotLeadOutOfTheRoot(String name) throws IOException {
    assertRefused(hbase.list(WHOLE, entry(name)).publish(), "data.manifest", "is no ");
  }

  @Test
  void aTableNameCannotLeadOutOfTheRoot() throws IOException {
    hbase.list(new Region(new TableName("..", "t"), 1, KeyRange.ALL, false));
    assertRefused(hbase.publish(), "data.manifest", "is no table name");
  }

  @Test
  void everyTruncationOfAManifestIsAnError() throws IOException {
    hbase.list(region("", "m"), entry("a1")).list(region("m", ""), entry("a2")).publish();
    Path manifest = hbase.snapshot.resolve("data.manifest");
    byte[] whole = Files.readAllBytes(manifest);
    for (int length = 0; length < whole.length; length++) {
      Files.write(manifest, Arrays.copyOf(whole, length));
      assertRefused(hbase, "data.manifest is damaged");
    }
  }

  @Test
  void refusesSnapshotsThatAreOldFailedOrUnfinished() throws IOException {
    hbase.list(WHOLE).publish();
    Files.delete(hbase.snapshot.resolve("data.manifest"));
    assertRefused(hbase, "unfinished");
    Files.write(
        hbase.snapshot.resolve(".snapshotinfo"), message().bytes(1, text("s")).build().array());
    assertRefused(hbase, "v1 snapshot");
    Files.createFile(hbase.snapshot.resolve("_CORRUPTED"));
    assertRefused(hbase, "marked as corrupted");
    Path copy = Files.move(hbase.snapshot, hbase.root.resolve("copy"));
    assertThatThrownBy(() -> Cairn.source(copy.toString(), CONF))
        .hasMessageContaining("must lie in ROOT/.hbase-snapshot");
  }

  @Test
  void theFolderOfAllSnapshotsIsNotTakenForDamagedFiles() throws IOException {
    String all = hbase.list(WHOLE).publish().snapshot.getParent().toString();
    assertThatThrownBy(() -> Cairn.source(all, CONF))
        .hasMessageContaining("name one of the folders");
  }

  private static void assertRefused(HBaseRoot hbase, String... parts) {
    assertThatThrownBy(hbase::open)
        .isInstanceOf(CairnException.class)
        .hasMessageContainingAll(parts);
  }
}
