package io.cairn.replica;

import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairn.Cairn;
import io.cairn.Table;
import io.cairn.api.Delete;
import io.cairn.api.Durability;
import io.cairn.api.Put;
import io.cairn.api.Scan;
import io.cairn.cell.CellCursor;
import io.cairn.cell.SplitPoints;
import io.cairn.fs.FileSystems;
import io.cairn.plan.ScanPlan;
import io.cairn.plan.ScanSpec;
import io.cairn.plan.Source;
import io.cairn.store.StoreOptions;
import io.cairn.table.Commit;
import io.cairn.table.CommitInfo;
import io.cairn.table.Family;
import io.cairn.table.TableDescriptor;
import io.cairn.table.TableLog;
import io.cairn.upkeep.Vacuum;
import io.cairn.upkeep.Versions;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FilterFileSystem;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ReplicatorTest {
  private static final Configuration CONF = new Configuration(false);
  private static final StoreOptions OPTIONS =
      StoreOptions.DEFAULT.withDurability(Durability.SYNC_WAL).withLogBytes(2000);

  @TempDir java.nio.file.Path folder;
  private TableLog source;
  private TableLog replica;
  private Table writer;

  /** Runs once, before the file operation of the replicator that the countdown reaches. */
  private Event event = () -> {};

  private int countdown = -1;

  private interface Event {
    void happen() throws IOException;
  }

  private final class Watched extends FilterFileSystem {
    Watched(TableLog table) {
      super(table.fs());
    }

    private void step() throws IOException {
      synchronized (ReplicatorTest.this) {
        if (!Thread.currentThread().getName().contains("heartbeat") && countdown-- == 0) {
          event.happen();
        }
      }
    }

    @Override
    public FSDataInputStream open(Path path, int bufferSize) throws IOException {
      step();
      return super.open(path, bufferSize);
    }

    @Override
    public FileStatus[] listStatus(Path path) throws IOException {
      step();
      return super.listStatus(path);
    }

    @Override
    public boolean rename(Path from, Path to) throws IOException {
      step();
      return super.rename(from, to);
    }

    @Override
    public boolean delete(Path path, boolean recursive) throws IOException {
      step();
      return super.delete(path, recursive);
    }
  }

  @BeforeEach
  void createSource() throws IOException {
    source = Cairn.table(path("source"), CONF);
    replica = Cairn.table(path("replica"), CONF);
    TableDescriptor descriptor =
        new TableDescriptor(
            null, List.of(Family.named("f")), List.of(), Map.of("auto-compact", "false"));
    Cairn.create(path("source"), CONF, descriptor, SplitPoints.NONE);
    writer = Cairn.open(path("source"), CONF, OPTIONS);
  }

  @AfterEach
  void closeWriter() throws IOException {
    writer.close();
  }

  private String path(String name) {
    return folder.resolve(name).toString();
  }

  private Replicator replicator() throws IOException {
    return Replicator.open(watched(source), watched(replica));
  }

  private TableLog watched(TableLog table) {
    return new TableLog(new Watched(table), table.layout().root(), InstantSource.system());
  }

  private void put(String row, Object value) throws IOException {
    writer.put(new Put(row).add("f", "q", value.toString()));
  }

  private List<String> cells(String table) throws IOException {
    return cells(Cairn.source(path(table), CONF));
  }

  private static List<String> cells(Source table) throws IOException {
    List<String> lines = new ArrayList<>();
    try (CellCursor cells = ScanPlan.of(table, ScanSpec.all()).whole().openCells(CONF)) {
      while (cells.next()) {
        lines.add(cells.cell().toString());
      }
    }
    return lines;
  }

  private List<String> dataFiles(TableLog table) throws IOException {
    return Stream.of(FileSystems.list(table.fs(), new Path(table.layout().data(), "f")))
        .map(file -> file.getPath().getName())
        .sorted()
        .toList();
  }

  private void vacuum() throws IOException {
    new Vacuum(source, Duration.ZERO, null).run();
  }

  @Test
  void onlyNewFilesAndRecordsAreCopied() throws IOException {
    put("a", 1);
    writer.flush();
    put("b", 2);
    try (Replicator replicator = replicator()) {
      assertThat(replicator.catchUp().files()).isOne();
      assertThat(replicator.catchUp())
          .extracting("changed", "files", "logBytes")
          .containsExactly(false, 0L, 0L);

      long before = source.logs().pin(source.latest().log()).bytes();
      put("c", 3);
      long record = source.logs().pin(source.latest().log()).bytes() - before;
      assertThat(Lag.of(replica, source)).isEqualTo(new Lag(0, record));
      assertThat(replicator.catchUp())
          .extracting("changed", "files", "logBytes")
          .containsExactly(true, 0L, record);

      writer.flush();
      assertThat(replicator.catchUp().files()).isOne();
    }
    assertThat(Lag.of(replica, source).isNone()).isTrue();
    assertThat(cells("replica")).hasSize(3).isEqualTo(cells("source"));
  }

  @Test
  void anOpenReaderFollowsTheReplicaThroughItsPromotion() throws IOException {
    put("a", 1);
    try (Replicator replicator = replicator()) {
      replicator.catchUp();
    }
    try (Table reader = Cairn.openReadOnly(path("replica"))) {
      put("b", 2);
      java.nio.file.Path log =
          folder.resolve("replica/_cairn/log").resolve(replica.latest().log().end().segment());
      Files.writeString(log, "the torn tail of a copy that was cut off", APPEND);
      try (Replicator replicator = replicator()) {
        replicator.catchUp();
      }
      reader.refresh();
      assertThat(reader.scan(new Scan())).hasSize(2);
      assertThatThrownBy(() -> Cairn.open(path("replica")))
          .hasMessageContaining("read-only replica");

      put("never copied", 3);
      Replicator.promote(replica);
      try (Table promoted = Cairn.open(path("replica"))) {
        promoted.put(new Put("a").add("f", "q", "own"));
      }
      reader.refresh();
      assertThat(reader.scan(new Scan()))
          .extracting(row -> row.text("f", "q"))
          .containsExactly("own", "2");
    }
  }

  @Test
  void aReplicaCanFeedAnotherButNotOneThatHasGoneAnotherWay() throws IOException {
    TableLog second = Cairn.table(path("second"), CONF);
    put("a", 1);
    try (Replicator first = replicator()) {
      first.catchUp();
      try (Replicator chained = Replicator.open(replica, second)) {
        assertThat(chained.catchUp().state().asOf()).isEqualTo(Replicator.stateOf(replica).asOf());
      }
    }
    assertThat(cells("second")).isEqualTo(cells("source"));

    Replicator.promote(replica);
    writer.flush();
    try (Replicator direct = Replicator.open(source, second)) {
      direct.catchUp();
    }
    assertThatThrownBy(() -> Replicator.open(replica, second)).hasMessageContaining("never had");
  }

  static LongStream seeds() {
    long first = Long.getLong("seeds.first", 4);
    return LongStream.range(first, first + Long.getLong("seeds", 2));
  }

  /** The replicator is cut off, or the source changes, at any file operation of a round. */
  @ParameterizedTest
  @MethodSource("seeds")
  void whateverHappensTheReplicaShowsAStateThatTheSourceHad(long seed) throws IOException {
    Random random = new Random(seed);
    List<List<String>> states = new ArrayList<>();
    Event change =
        () -> {
          for (int steps = 1 + random.nextInt(5); steps > 0; steps--) {
            changeSource(random);
            states.add(cells("source"));
          }
        };
    int shown = 0;
    for (int round = 0; round < 20; round++) {
      change.happen();
      int wanted = states.size() - 1;
      try (Replicator replicator = replicator()) {
        event =
            random.nextBoolean()
                ? change
                : () -> {
                  throw new IllegalStateException("cut off");
                };
        countdown = random.nextInt(40);
        try {
          replicator.catchUp();
          shown = wanted;
        } catch (IllegalStateException e) {
          assertThat(e).hasMessage("cut off");
        }
        countdown = -1;
      }
      if (replica.exists()) {
        int index = states.subList(shown, states.size()).indexOf(cells("replica"));
        assertThat(index).as("round %s", round).isNotNegative();
        shown += index;
      }
    }

    try (Replicator replicator = replicator()) {
      replicator.catchUp();
    }
    assertThat(cells("replica")).isEqualTo(cells("source"));
    assertThat(dataFiles(replica)).isEqualTo(dataFiles(source));
    assertThat(replica.history()).isEqualTo(source.history());
    for (CommitInfo commit : source.history()) {
      assertThat(cells(Cairn.source(path("replica"), CONF, commit.version())))
          .isEqualTo(cells(Cairn.source(path("source"), CONF, commit.version())));
    }
    Replicator.promote(replica);
    Cairn.open(path("replica")).close();
    assertThat(cells("replica")).isEqualTo(cells("source"));
  }

  private void changeSource(Random random) throws IOException {
    Versions versions = new Versions(source);
    List<CommitInfo> history = source.history();
    String past = Long.toString(history.get(random.nextInt(history.size())).version());
    switch (random.nextInt(16)) {
      case 0, 1 -> writer.flush();
      case 2 -> writer.majorCompact();
      case 3, 4 -> vacuum();
      case 5 -> versions.tag("v" + past, past);
      case 6 -> versions.restore(past);
      case 7 -> source.commit(Commit.overwrite(source.latest().descriptor()));
      case 8 -> {
        writer.close();
        writer = Cairn.open(path("source"), CONF, OPTIONS);
      }
      case 9 -> writer.delete(new Delete("r" + random.nextInt(8)));
      default -> put("r" + random.nextInt(8), random.nextInt() + "x".repeat(random.nextInt(200)));
    }
  }
}
