package io.cairn.it.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.it.faults.Racer.Role;
import io.cairn.table.TableLog;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What the writers of a race put into the table. In one commit, round r sets a writer's few rows to
 * r, adds a mark that stays and a victim, and deletes the victim of the round before. So any one of
 * those rows tells all that a whole version must hold of that writer.
 */
final class Rounds {
  static final List<Role> WRITERS = List.of(Role.LOAD, Role.SPARK, Role.STORE);
  static final int ROWS = 4;

  /** A load cannot delete, so the store deletes its victims, and keeps their number in this row. */
  static final String DELETED_LOADS = "store-deleted-loads";

  private Rounds() {}

  static String victim(Role writer, int round) {
    return writer + "-" + round % ROWS + "-victim-" + round;
  }

  private static String mark(Role writer, int round) {
    return writer + "-" + round % ROWS + "-mark-" + round;
  }

  /** The rows to which a round writes its number. */
  static List<String> keys(Role writer, int round) {
    List<String> keys = new ArrayList<>(List.of(mark(writer, round), victim(writer, round)));
    for (int row = 0; row < ROWS; row++) {
      keys.add(writer + "-" + row);
    }
    return keys;
  }

  /**
   * @param found the number in each row that a read has returned
   * @param acknowledged each writer's last round before the read began
   */
  static void check(Map<String, Integer> found, Map<Role, Integer> acknowledged) {
    Map<String, Integer> expected = new TreeMap<>();
    int deletedLoads = found.getOrDefault(DELETED_LOADS, 0);
    if (deletedLoads > 0) {
      expected.put(DELETED_LOADS, deletedLoads);
    }
    for (Role writer : WRITERS) {
      int last = found.getOrDefault(writer + "-0", 0);
      assertThat(last)
          .as("the rounds of " + writer)
          .isGreaterThanOrEqualTo(acknowledged.get(writer));
      for (int round = 1; round <= last; round++) {
        for (String key : keys(writer, round)) {
          expected.put(key, round);
        }
        if (round <= (writer == Role.LOAD ? deletedLoads : last - 1)) {
          expected.remove(victim(writer, round));
        }
      }
    }
    assertThat(found).containsExactlyInAnyOrderEntriesOf(expected);
  }

  interface Work<T> {
    T run() throws IOException;
  }

  /** Tries again if the work has failed after taking longer than versions are kept. */
  static <T> T unlessVacuumed(TableLog log, Work<T> work) throws IOException {
    while (true) {
      long version = log.latest().number();
      try {
        return work.run();
      } catch (Exception e) {
        if (log.latest().lineage().retains(version)) {
          throw e;
        }
        System.err.println(
            "Too slow for the vacuum: " + e.toString().lines().findFirst().orElse(""));
      }
    }
  }
}
