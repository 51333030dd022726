package io.cairn.it;

import static io.cairn.it.KilledWriter.THREADS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairn.Cairn;
import io.cairn.Table;
import io.cairn.api.Get;
import io.cairn.api.Scan;
import io.cairn.cell.SplitPoints;
import io.cairn.plan.ScanSpec;
import io.cairn.store.TableBusyException;
import io.cairn.table.CommitInfo;
import io.cairn.table.Family;
import io.cairn.table.TableDescriptor;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** A real process that is killed or stopped while it writes loses nothing that it acknowledged. */
@ExtendWith(SharedHdfs.class)
final class KilledWriterIT {
  private static final Duration SHORT_LEASE = Duration.ofMillis(600);

  /** Longer than the test, so that only the end of the process can let the next writer in. */
  private static final Duration LONG_LEASE = Duration.ofHours(1);

  private static final int MOST_MILLIS_OF_WRITING = 400;
  private static final int MOST_MILLIS_OF_RECOVERY = 150;

  private final Configuration conf = new Configuration();
  private final Random random = new Random(Long.getLong("seeds.first", 1));

  @TempDir Path scratch;

  @Test
  void killsOnALocalDiskLoseNothing() throws Exception {
    kill(scratch.resolve("table").toString(), LONG_LEASE, Integer.getInteger("kills", 3));
  }

  @Test
  void killsOnHdfsLoseNothing(MiniDFSCluster hdfs) throws Exception {
    kill(hdfs.getURI() + "/killed", SHORT_LEASE, Integer.getInteger("kills.hdfs", 1));
  }

  @Test
  void aStoppedWriterOnALocalDiskIsFenced() throws Exception {
    stop(scratch.resolve("table").toString());
  }

  @Test
  void aStoppedWriterOnHdfsIsFenced(MiniDFSCluster hdfs) throws Exception {
    stop(hdfs.getURI() + "/stopped");
  }

  private void create(String path) throws IOException {
    List<Family> families = List.of(Family.named("d"), Family.named("e"));
    Cairn.create(path, conf, new TableDescriptor(null, families), SplitPoints.NONE);
  }

  /** Each process takes over from the one before it, and some die while they do. */
  private void kill(String path, Duration lease, int kills) throws Exception {
    create(path);
    Map<String, Long> writes = new HashMap<>();
    for (int kill = 0; kill < kills; kill++) {
      long version = Cairn.table(path, conf).latest().number();
      WriterProcess writer = new WriterProcess(path, lease, scratch);
      try (writer) {
        if (kill % 3 == 1) {
          writer.await(() -> Cairn.table(path, conf).latest().number() > version);
          Thread.sleep(random.nextInt(MOST_MILLIS_OF_RECOVERY));
        } else {
          writer.awaitWrites();
          Thread.sleep(random.nextInt(MOST_MILLIS_OF_WRITING));
        }
      }
      assertThat(writer.lines()).allMatch(line -> line.matches("\\w \\d+"));
      try (Table reader = Cairn.openReadOnly(path)) {
        writes = check(path, reader, writer, writes);
      }
    }
    try (Table next = Cairn.open(path)) {
      for (String thread : THREADS) {
        assertThat(writesOf(next, thread)).isEqualTo(writes.get(thread));
      }
    }
    Map<String, Long> commits =
        Cairn.table(path, conf).history().stream()
            .collect(
                Collectors.groupingBy(CommitInfo::operation, TreeMap::new, Collectors.counting()));
    System.out.printf("%d kills on %s: writes %s, commits %s%n", kills, path, writes, commits);
  }

  private void stop(String path) throws Exception {
    create(path);
    try (WriterProcess writer = new WriterProcess(path, SHORT_LEASE.multipliedBy(2), scratch)) {
      writer.awaitWrites();
      assertThatThrownBy(() -> Cairn.open(path)).isInstanceOf(TableBusyException.class);
      Thread.sleep(random.nextInt(MOST_MILLIS_OF_WRITING));
      writer.signal("STOP");
      try (Table next = Cairn.open(path)) {
        Map<String, Long> taken = check(path, next, writer, Map.of());
        writer.signal("CONT");
        writer.await(
            () ->
                writer.lines().stream().filter(line -> !line.matches("\\w \\d+")).count()
                    == THREADS.size());

        assertThat(writer.lines()).filteredOn(KilledWriter.FENCED::equals).hasSameSizeAs(THREADS);
        next.refresh();
        assertThat(check(path, next, writer, taken)).isEqualTo(taken);
      }
    }
  }

  private static long writesOf(Table table, String thread) throws IOException {
    return table.get(new Get(thread)).counter("d", "writes");
  }

  /** Each thread's writes are there up to the last acknowledged or the next, whole and once. */
  private Map<String, Long> check(
      String path, Table table, WriterProcess writer, Map<String, Long> before) throws IOException {
    Map<String, Long> writes = new HashMap<>();
    List<String> expected = new ArrayList<>();
    for (String thread : THREADS) {
      long sure = Math.max(writer.acknowledged(thread), before.getOrDefault(thread, 0L));
      long found = writesOf(table, thread);
      assertThat(found).as("the writes of thread " + thread).isBetween(sure, sure + 1);
      writes.put(thread, found);
      for (long n = Math.max(1, found - KilledWriter.KEPT_ROWS + 1); n <= found; n++) {
        String row = KilledWriter.row(thread, n);
        expected.addAll(List.of(row + " d " + row, row + " e " + row));
      }
    }
    assertThat(
            table.scan(new Scan()).stream()
                .filter(row -> !THREADS.contains(row.key().toUtf8()))
                .flatMap(
                    row ->
                        row.cells().stream()
                            .map(cell -> row.key() + " " + cell.family() + " " + cell.value())))
        .isEqualTo(expected);
    assertThat(CellLines.of(Cairn.source(path, conf), ScanSpec.all(), conf))
        .filteredOn(line -> line.contains(":q\t"))
        .map(line -> line.replaceFirst(":q\t.*\t", " ").replace('\t', ' '))
        .isEqualTo(expected);
    return writes;
  }
}
