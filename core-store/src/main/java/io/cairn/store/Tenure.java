package io.cairn.store;

import io.cairn.fs.FileIds;
import io.cairn.fs.LifeSign;
import io.cairn.log.LogFolder;
import io.cairn.log.LogState;
import io.cairn.table.Commit;
import io.cairn.table.CommitConflictException;
import io.cairn.table.LogChange;
import io.cairn.table.TableLog;
import io.cairn.table.TableVersion;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;

/**
 * One writer's hold on a table. It lasts while the newest version names this writer, and nothing is
 * acknowledged without a look at that.
 */
final class Tenure implements Closeable {
  private final TableLog table;
  private final String id;
  private final LifeSign sign;
  private final TableVersion first;

  private Tenure(TableLog table, String id, LifeSign sign, TableVersion first) {
    this.table = table;
    this.id = id;
    this.sign = sign;
    this.first = first;
  }

  /**
   * Commits a new epoch, and then ends the log of the writer before. What that writer adds in
   * between, it cannot acknowledge.
   *
   * @throws TableBusyException if another writer lives
   */
  static Tenure take(TableLog table, Duration lease) throws IOException {
    table.requireWritable();
    LogFolder logs = table.logs();
    TableVersion latest = table.latest();
    LogState seen = latest.log();
    Duration patience = Duration.ofMillis(seen.leaseMillis());
    if (!seen.writer().isEmpty()
        && LifeSign.isAlive(logs.fs(), logs.leaseOf(seen.writer()), patience)) {
      throw new TableBusyException(table.layout());
    }
    String id = FileIds.next();
    LifeSign sign = new LifeSign(logs.fs(), logs.leaseOf(id));
    try {
      LogChange takeOver =
          (log, version) -> {
            if (!log.writer().isEmpty() && !log.writer().equals(seen.writer())) {
              throw new TableBusyException(table.layout());
            }
            return log.takenBy(id, lease);
          };
      return new Tenure(table, id, sign, table.commit(Commit.ofLog(latest, "open", takeOver)));
    } catch (IOException | RuntimeException e) {
      try (sign) {
        throw e;
      }
    }
  }

  /** The version that began the tenure. */
  TableVersion first() {
    return first;
  }

  boolean holds(TableVersion version) {
    return version.log().writer().equals(id);
  }

  /** A change to the log, which is a conflict unless this writer still has the view's epoch. */
  Commit change(String operation, View view, LogChange change) {
    return Commit.ofLog(
        view.version(),
        operation,
        (log, version) -> {
          if (!log.writer().equals(id) || log.epoch() != view.epoch()) {
            throw new CommitConflictException(table.layout(), "has begun another log");
          }
          return change.apply(log, version);
        });
  }

  void renew() throws IOException {
    sign.renew();
  }

  /** After this the next writer need not wait, whatever the newest version says. */
  @Override
  public void close() throws IOException {
    sign.close();
  }
}
