package io.cairn.cli.shell;

import java.util.Set;
import java.util.concurrent.TimeUnit;

/**
 * Tells when a table must be looked at again for what others have done to it, which on HDFS takes
 * longer than a get. A statement must see what was done before it arrived. So reads of rows that
 * were already waiting share the look of the one before, and so do writes.
 */
final class Looks {
  private static final long LONGEST_ROUND = TimeUnit.MILLISECONDS.toNanos(100);
  private static final Set<String> READS = Set.of("get", "get_counter", "scan", "count");
  private static final Set<String> WRITES = Set.of("put", "delete", "deleteall", "incr", "append");

  private enum Use {
    READ,
    WRITE,
    /** It may commit, and then ask for the table's version. */
    OTHER
  }

  private Use use = Use.OTHER;
  private long round;
  private long roundBegan;

  /** Starts on a statement, whose text had arrived by this {@link System#nanoTime}. */
  void begin(String verb, long arrived) {
    Use next = READS.contains(verb) ? Use.READ : WRITES.contains(verb) ? Use.WRITE : Use.OTHER;
    if (next != use || arrived - roundBegan >= 0) {
      nextRound();
    }
    use = next;
  }

  /** A positive number. A look holds for as long as it stays the same. */
  long round() {
    if (use == Use.OTHER || System.nanoTime() - roundBegan > LONGEST_ROUND) {
      nextRound();
    }
    return round;
  }

  private void nextRound() {
    round++;
    roundBegan = System.nanoTime();
  }
}
