package io.cairn.warehouse;

import static io.cairn.table.TestTable.CONF;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairn.Admin;
import io.cairn.Cairn;
import io.cairn.Table;
import io.cairn.api.Durability;
import io.cairn.api.TypedScan;
import io.cairn.cell.ByteString;
import io.cairn.cell.KeyRange;
import io.cairn.cell.SplitPoints;
import io.cairn.error.UsageException;
import io.cairn.plan.Batches;
import io.cairn.plan.Projection;
import io.cairn.plan.Source;
import io.cairn.schema.Schema;
import io.cairn.store.StoreOptions;
import io.cairn.table.Commit;
import io.cairn.table.CommitInfo;
import io.cairn.table.DataFile;
import io.cairn.table.TableDescriptor;
import io.cairn.table.TableLog;
import io.cairn.upkeep.Indexing;
import io.cairn.upkeep.Vacuum;
import io.cairn.write.SplitAlgorithm;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Does to one table, in any order, all that keeps, copies or brings back its rows, and compares it
 * with a map. {@code -Dseeds=N} tries more histories.
 */
class LifeCycleTest {
  private static final int STEPS = 60;
  private static final int KEYS = 12;
  private static final Schema SCHEMA = Schema.parse("k string, a int, b int family e", "k");
  private static final StoreOptions OPTIONS =
      StoreOptions.DEFAULT.withDurability(Durability.SYNC_WAL);

  @TempDir Path folder;
  private Random random;
  private Warehouse warehouse;
  private Snapshots snapshots;
  private int names;

  private QualifiedName name;
  private TableLog log;
  private Admin admin;
  private TableLog replica;
  private Table writer;

  // Each row's line by its key: now, at each tag, and in each snapshot.
  private Map<String, String> rows = new TreeMap<>();
  private final Map<String, Map<String, String>> tagged = new TreeMap<>();
  private final Map<String, Map<String, String>> frozen = new TreeMap<>();

  static IntStream seeds() {
    int first = Integer.getInteger("seeds.first", 0);
    return IntStream.range(first, first + Integer.getInteger("seeds", 2));
  }

  @BeforeEach
  void createTable() throws IOException {
    warehouse = new Warehouse(folder.toString(), CONF);
    snapshots = new Snapshots(warehouse);
    use(newName());
    log.commit(Commit.create(TableDescriptor.of(SCHEMA)));
  }

  @AfterEach
  void closeWriter() throws IOException {
    if (writer != null) {
      writer.close();
      writer = null;
    }
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void theRowsOutliveAnyHistory(int seed) throws IOException {
    random = new Random(seed);
    for (int step = 0; step < STEPS; step++) {
      act();
      check(log, rows);
      if (writer != null) {
        writer.refresh();
        assertThat(writer.typed().scan(TypedScan.ALL).stream().map(row -> row.get("k")))
            .containsExactlyElementsOf(rows.keySet());
      }
    }
    checkInDepth(log);
  }

  @Test
  void aSnapshotThatBringsBackVacuumedFilesKeepsTheirFingerprints() throws IOException {
    random = new Random(0);
    write();
    closeWriter();
    takeSnapshot();
    truncate();
    vacuum();
    restoreSnapshot();
    assertThat(log.latest().slices()).isNotEmpty();
    checkInDepth(log);
  }

  @Test
  void anAdminTagsEarlierVersionsAndRefusesBadArguments() throws IOException {
    admin.split(SplitAlgorithm.HEX.split(4));
    assertThat(log.latest().regions().rangeCount()).isEqualTo(4);
    assertThat(admin.tag("empty", "1")).isEqualTo(1);
    assertThat(admin.vacuum().endedVersions()).isZero();
    assertThat(admin.history())
        .map(CommitInfo::operation)
        .containsExactly("create", "split", "tag");
    assertThatThrownBy(() -> admin.vacuum(Duration.ofDays(-1))).isInstanceOf(UsageException.class);
    assertThatThrownBy(() -> SplitAlgorithm.HEX.split(0)).isInstanceOf(UsageException.class);
    assertThatThrownBy(() -> SplitAlgorithm.SAMPLE.split(4)).isInstanceOf(UsageException.class);
  }

  private void act() throws IOException {

    ByteString key = ByteString.utf8(anyKey());
    switch (random.nextInt(30)) {
      case 0, 1 -> writer().flush();
      case 2 -> closeWriter();
      case 3 -> admin.majorCompact();
      case 4 -> admin.compact();
      case 5 -> admin.split(SplitPoints.of(List.of(key)));
      case 6 -> admin.mergeRegions(KeyRange.from(key));
      case 7 -> changeIndex();
      case 8 -> admin.mirror();
      case 22 -> admin.dropMirror();
      case 23 -> admin.vacuum(Duration.ZERO);
      case 9 -> tag();
      case 10 -> restoreOrUntag();
      case 11, 12, 13 -> vacuum();
      case 14 -> truncate();
      case 15, 16 -> takeSnapshot();
      case 17 -> restoreSnapshot();
      case 18 -> cloneSnapshot();
      case 19, 20 -> replicate();
      case 21 -> promote();
      default -> write();
    }
  }

  private void write() throws IOException {
    for (int count = 1 + random.nextInt(4); count > 0; count--) {
      String key = anyKey();
      if (rows.containsKey(key) && random.nextBoolean()) {
        writer().typed().delete(key);
        rows.remove(key);
      } else {
        int value = random.nextInt(1000);
        writer().typed().put(Map.of("k", key, "a", value, "b", -value));
        rows.put(key, key + " " + value + " " + -value);
      }
    }
  }

  private void changeIndex() throws IOException {
    if (Indexing.statusOf(log.latest()).isEmpty()) {
      admin.addIndex("a");
    } else {
      admin.dropIndex("a");
    }
  }

  private void tag() throws IOException {
    writer().flush();
    String tag = newName().name();
    admin.tag(tag);
    tagged.put(tag, new TreeMap<>(rows));
  }

  private void restoreOrUntag() throws IOException {
    if (!tagged.isEmpty()) {
      String tag = anyOf(tagged);
      if (random.nextInt(3) > 0) {
        admin.restore(tag);
        rows = new TreeMap<>(tagged.get(tag));
      } else {
        admin.untag(tag);
        tagged.remove(tag);
      }
    }
  }

  private void truncate() throws IOException {
    log.commit(Commit.truncate(log.latest().descriptor()));
    rows.clear();
  }

  /** By a later clock, because quick commits get times that are ahead of this one. */
  private void vacuum() throws IOException {
    InstantSource later = InstantSource.offset(log.clock(), Duration.ofHours(1));
    new Vacuum(new TableLog(log.fs(), log.layout().root(), later), Duration.ZERO, null).run();
  }

  private void takeSnapshot() throws IOException {
    String snapshot = newName().name();
    snapshots.take(name, snapshot);
    frozen.put(snapshot, new TreeMap<>(rows));
  }

  private void restoreSnapshot() throws IOException {
    if (!frozen.isEmpty()) {
      closeWriter();
      String snapshot = anyOf(frozen);
      snapshots.restore(snapshots.find(snapshot).orElseThrow());
      rows = new TreeMap<>(frozen.get(snapshot));
    }
  }

  /** The clone takes the table's place. */
  private void cloneSnapshot() throws IOException {
    if (!frozen.isEmpty()) {
      String snapshot = anyOf(frozen);
      QualifiedName clone = newName();
      snapshots.cloneTo(snapshots.find(snapshot).orElseThrow(), clone);
      rows = frozen.get(snapshot);
      checkAndLeave();
      tagged.clear();
      use(clone);
    }
  }

  private void replicate() throws IOException {
    admin.replicateTo(pathOf(replica));
    check(replica, rows);
    checkInDepth(replica);
  }

  /** The replica takes the table's place. */
  private void promote() throws IOException {
    replicate();
    Cairn.admin(pathOf(replica), CONF).promote();
    checkAndLeave();
    use(QualifiedName.of(List.of(replica.layout().root().getName())));
  }

  private void checkAndLeave() throws IOException {
    closeWriter();
    checkInDepth(log);
    frozen.clear();
  }

  private void use(QualifiedName table) throws IOException {
    name = table;
    log = TableLog.at(warehouse.place(table), CONF);
    admin = Cairn.admin(pathOf(log), CONF);
    replica = TableLog.at(warehouse.place(newName()), CONF);
  }

  private static void check(TableLog table, Map<String, String> expected) throws IOException {
    assertThat(read(Source.latest(table, CONF))).containsExactlyElementsOf(expected.values());
  }

  private void checkInDepth(TableLog table) throws IOException {
    assertThat(Cairn.verify(pathOf(table), CONF).damage()).isEmpty();
    assertThat(table.latest().slices())
        .noneMatch(slice -> slice.file().fingerprint() == DataFile.NO_FINGERPRINT);
    for (var tag : tagged.entrySet()) {
      assertThat(read(Source.of(table.layout(), table.version(tag.getKey()))))
          .containsExactlyElementsOf(tag.getValue().values());
    }
  }

  private static List<String> read(Source source) throws IOException {
    return Batches.rows(source, Projection.of(SCHEMA));
  }

  private Table writer() throws IOException {
    if (writer == null) {
      writer = Cairn.open(pathOf(log), CONF, OPTIONS);
    }
    return writer;
  }

  private QualifiedName newName() {
    return QualifiedName.of(List.of("n" + names++));
  }

  private String anyKey() {
    return String.valueOf((char) ('a' + random.nextInt(KEYS)));
  }

  private String anyOf(Map<String, ?> named) {
    return new ArrayList<>(named.keySet()).get(random.nextInt(named.size()));
  }

  private static String pathOf(TableLog table) {
    return table.layout().root().toString();
  }
}
