package io.cairn.store;

import io.cairn.cell.KeyRanges;
import io.cairn.plan.Workers;
import io.cairn.table.Job;
import io.cairn.table.TableLog;
import io.cairn.upkeep.Compacted;
import io.cairn.upkeep.Occasion;
import io.cairn.upkeep.Upkeep;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * Lets new files be compacted while a long compaction runs. The main lane takes any files. While it
 * merges them, the side lane takes those that have come since, so the two never meet.
 */
final class Lanes implements Workers {
  private final TableLog table;

  /** The side lane holds it for a whole round, and the main lane while it chooses and commits. */
  private final Lock turn = new ReentrantLock(true);

  /** The version after which the main lane has taken no file, or 0 while it merges nothing. */
  private volatile long takenUpTo;

  Lanes(TableLog table) {
    this.table = table;
  }

  /** For one thread at a time. */
  Compacted runMain(Upkeep upkeep, Occasion occasion) throws IOException {
    turn.lock();
    try {
      return upkeep.on(this).runDue(KeyRanges.ALL, occasion);
    } finally {
      turn.unlock();
    }
  }

  boolean isMainBusy() {
    return takenUpTo > 0;
  }

  /** Does nothing unless the main lane is busy. */
  Compacted runBeside(Upkeep upkeep) throws IOException {
    turn.lock();
    try {
      long taken = takenUpTo;
      return taken == 0
          ? Compacted.NOTHING
          : upkeep.after(taken).runDue(KeyRanges.ALL, Occasion.FLUSH);
    } finally {
      turn.unlock();
    }
  }

  @Override
  public int slots(double bytes) {
    return THREADS.slots(bytes);
  }

  @Override
  public <R extends Serializable> List<R> run(
      List<? extends Job<R>> jobs, Path scratch, Configuration conf) throws IOException {
    takenUpTo = table.latest().number();
    turn.unlock();
    try {
      return THREADS.run(jobs, scratch, conf);
    } finally {
      takenUpTo = 0;
      turn.lock();
    }
  }
}
