package io.cairn.it.faults;

import static io.cairn.it.faults.Site.CONF;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.Cairn;
import io.cairn.Table;
import io.cairn.api.TypedScan;
import io.cairn.it.faults.Racer.Role;
import io.cairn.table.TableLog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * A loader, an embedded writer, upkeep and vacuum, each a process, and Spark in this one, all work
 * on one table. Meanwhile three kinds of reader check that they see whole versions, with every
 * commit that has been acknowledged and no row that has been deleted.
 */
final class RacesIT {
  private static final Duration LEAST_TIME =
      Duration.ofSeconds(Integer.getInteger("race.seconds", 0));
  private static final Duration PATIENCE = Duration.ofMinutes(3);
  private static final int LEAST_ROUNDS = 3;

  private final Map<Role, Process> processes = new EnumMap<>(Role.class);
  private final AtomicInteger sparkRounds = new AtomicInteger();
  private final AtomicBoolean racing = new AtomicBoolean(true);

  @TempDir Path folder;
  private String path;

  @Test
  void noCommitIsLostAndNoDeletedRowReturns() throws Exception {
    path = folder.resolve("t").toString();
    Cairn.create(path, CONF, SampleTable.descriptor(), SampleTable.splits("load-2", "store-2"));
    TableLog log = Cairn.table(path, CONF);
    ExecutorService thread = Executors.newSingleThreadExecutor();
    int reads = 0;
    try (Table follower = Cairn.openReadOnly(path)) {
      List<Rounds.Work<Map<String, Integer>>> readers =
          List.of(this::scan, () -> follow(follower), this::query);
      for (Role role : List.of(Role.LOAD, Role.STORE, Role.UPKEEP, Role.VACUUM)) {
        processes.put(role, start(role));
      }
      Future<Integer> spark = thread.submit(this::runSpark);
      Instant end = Instant.now().plus(LEAST_TIME);
      while (!spark.isDone() && (Instant.now().isBefore(end) || !hasAllHappened(log))) {
        assertThat(Instant.now()).as("rounds so far: " + rounds()).isBefore(end.plus(PATIENCE));
        Map<Role, Integer> acknowledged = rounds();
        Rounds.check(
            Rounds.unlessVacuumed(log, readers.get(reads++ % readers.size())), acknowledged);
      }
      racing.set(false);
      spark.get();
      Map<Role, Integer> acknowledged = rounds();
      stopProcesses();
      for (Rounds.Work<Map<String, Integer>> reader : readers) {
        Rounds.check(reader.run(), acknowledged);
      }
      assertThat(Cairn.verify(path, CONF).damage()).isEmpty();
      System.out.printf(
          "%d commits, %d reads, rounds %s%n", log.latest().number(), reads, acknowledged);
    } finally {
      racing.set(false);
      stopProcesses();
      thread.shutdown();
    }
  }

  private boolean hasAllHappened(TableLog log) throws IOException {
    return Collections.min(rounds().values()) >= LEAST_ROUNDS && !log.latest().lineage().retains(2);
  }

  private Process start(Role role) throws IOException {
    return new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            "-Xmx512m",
            "-cp",
            System.getProperty("java.class.path"),
            Racer.class.getName(),
            role.name(),
            path)
        .redirectOutput(folder.resolve(role + ".out").toFile())
        .redirectError(folder.resolve(role + ".err").toFile())
        .start();
  }

  private void stopProcesses() {
    processes.values().forEach(process -> process.destroyForcibly().onExit().join());
  }

  private int runSpark() throws IOException, InterruptedException {
    Racer racer = new Racer(Role.SPARK, path);
    while (racing.get()) {
      racer.run(sparkRounds.get() + 1);
      sparkRounds.incrementAndGet();
    }
    return sparkRounds.get();
  }

  /** How many rounds each has finished. None may have failed. */
  private Map<Role, Integer> rounds() throws IOException {
    Map<Role, Integer> rounds = new EnumMap<>(Map.of(Role.SPARK, sparkRounds.get()));
    for (Map.Entry<Role, Process> racer : processes.entrySet()) {
      Role role = racer.getKey();
      assertThat(racer.getValue().isAlive())
          .as("%s goes on, after%n%s", role, Files.readString(folder.resolve(role + ".err")))
          .isTrue();
      rounds.put(role, Files.readAllLines(folder.resolve(role + ".out")).size());
    }
    return rounds;
  }

  private Map<String, Integer> scan() throws IOException {
    return numbers(Engines.cairn("scan", path, "--format=csv").stream().skip(1).toList());
  }

  private Map<String, Integer> query() {
    return numbers(Engines.sql(path, "SELECT id, n FROM $t"));
  }

  private static Map<String, Integer> follow(Table table) throws IOException {
    table.refresh();
    return numbers(
        table.typed().scan(TypedScan.ALL).stream()
            .map(row -> row.get("id") + " " + row.get("n"))
            .toList());
  }

  /** A key that comes twice is an error. */
  private static Map<String, Integer> numbers(List<String> rows) {
    return rows.stream()
        .map(row -> row.split("[ ,]"))
        .collect(toMap(fields -> fields[0], fields -> Integer.parseInt(fields[1])));
  }
}
