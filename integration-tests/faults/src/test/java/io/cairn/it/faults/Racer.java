package io.cairn.it.faults;

import static io.cairn.it.faults.Site.CONF;
import static java.util.stream.Collectors.joining;

import io.cairn.Cairn;
import io.cairn.Table;
import io.cairn.TypedTable;
import io.cairn.api.Delete;
import io.cairn.api.Mutation;
import io.cairn.api.TypedRow;
import io.cairn.cell.KeyRange;
import io.cairn.cell.KeyRanges;
import io.cairn.mirror.MirrorRefresh;
import io.cairn.plan.Workers;
import io.cairn.store.StoreOptions;
import io.cairn.table.TableLog;
import io.cairn.upkeep.Occasion;
import io.cairn.upkeep.Upkeep;
import io.cairn.upkeep.Vacuum;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/**
 * One party to a race, which works in rounds. As a process it takes its role and the table, prints
 * the number of each round that it has finished, and goes on until it is killed.
 */
final class Racer {
  /** The first three write {@link Rounds} of rows. */
  enum Role {
    LOAD,
    SPARK,
    STORE,
    UPKEEP,
    VACUUM;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  private static final Duration RETENTION = Duration.ofSeconds(2);
  private static final int ROUNDS_OF_ONE_OPENING = 40;
  private static final long FLUSH_BYTES = 16_000;

  private final Role role;
  private final String path;
  private final TableLog log;
  private final Random random = new Random(1);
  private @Nullable Table table;

  Racer(Role role, String path) throws IOException {
    this.role = role;
    this.path = path;
    this.log = Cairn.table(path, CONF);
  }

  public static void main(String[] arguments) throws IOException, InterruptedException {
    Racer racer = new Racer(Role.valueOf(arguments[0]), arguments[1]);
    ProcessHandle test = ProcessHandle.current().parent().orElseThrow();
    for (int round = 1; test.isAlive(); round++) {
      racer.run(round);
      System.out.println(round);
    }
  }

  void run(int round) throws IOException, InterruptedException {
    switch (role) {
      case LOAD -> load(round);
      case SPARK -> Rounds.unlessVacuumed(log, () -> spark(round));
      case STORE -> store(round);
      case UPKEEP -> Rounds.unlessVacuumed(log, this::upkeep);
      case VACUUM -> new Vacuum(log, RETENTION, null).run();
    }
    Thread.sleep(role == Role.STORE ? 20 : 150);
  }

  private void load(int round) throws IOException {
    Path csv = Path.of(path + ".csv");
    Files.writeString(
        csv,
        Rounds.keys(role, round).stream()
            .map(key -> key + "," + round)
            .collect(joining("\n", "id,n\n", "\n")));
    Engines.cairn("import", csv, path);
  }

  private List<String> spark(int round) {
    String rows =
        Rounds.keys(role, round).stream()
            .map(key -> "('" + key + "', " + round + ", 'spark')")
            .collect(joining(", "));
    return Engines.sql(
        path,
        round == 1
            ? "INSERT INTO $t VALUES " + rows
            : """
              MERGE INTO $t t USING (SELECT * FROM VALUES %s, ('%s', 0, '') s(id, n, note)) s
              ON t.id = s.id AND t.id LIKE 'spark-%%'
              WHEN MATCHED AND s.n = 0 THEN DELETE
              WHEN MATCHED THEN UPDATE SET n = s.n
              WHEN NOT MATCHED THEN INSERT *
              """
                .formatted(rows, Rounds.victim(role, round - 1)));
  }

  /** Also deletes the next of the loader's victims, if it is there, and counts those. */
  private void store(int round) throws IOException {
    if (table == null) {
      table = Cairn.open(path, CONF, StoreOptions.DEFAULT.withFlushBytes(FLUSH_BYTES));
    }
    TypedTable rows = table.typed();
    List<Mutation> change = new ArrayList<>();
    Rounds.keys(role, round)
        .forEach(key -> change.addAll(rows.mutations(Map.of("id", key, "n", round))));
    change.add(new Delete(Rounds.victim(role, round - 1)));
    int next = 1 + rows.get(Rounds.DELETED_LOADS).map(Racer::n).orElse(0);
    if (rows.get(Rounds.victim(Role.LOAD, next)).isPresent()) {
      change.add(new Delete(Rounds.victim(Role.LOAD, next)));
      change.addAll(rows.mutations(Map.of("id", Rounds.DELETED_LOADS, "n", next)));
    }
    table.mutate(change);
    if (round % ROUNDS_OF_ONE_OPENING == 0) {
      table.close();
      table = null;
    }
  }

  private static @Nullable Integer n(TypedRow row) {
    return row.get("n", Integer.class);
  }

  private Object upkeep() throws IOException {
    Upkeep upkeep = Upkeep.of(log, CONF);
    String key = Role.values()[random.nextInt(3)] + "-" + random.nextInt(Rounds.ROWS);
    return switch (random.nextInt(8)) {
      case 0, 1 -> upkeep.split(SampleTable.splits(key));
      case 2 -> upkeep.merge(KeyRange.ALL);
      case 3 -> MirrorRefresh.run(log, KeyRanges.ALL, Workers.THREADS, CONF);
      case 4, 5 -> upkeep.runDue(KeyRanges.ALL, Occasion.MINOR);
      default -> upkeep.runDue(KeyRanges.ALL, Occasion.MAJOR);
    };
  }
}
