package io.cairn.store;

import io.cairn.log.LogState;
import io.cairn.table.CommitConflictException;
import io.cairn.table.TableLog;
import io.cairn.table.TableVersion;
import java.io.IOException;
import java.util.function.UnaryOperator;

/** Keeps a writer's view at the newest version, and finds out when the table is no longer its. */
final class Fence {
  private final TableLog table;
  private final Tenure tenure;
  private final Views views;
  private final Status status;

  Fence(TableLog table, Tenure tenure, Views views, Status status) {
    this.table = table;
    this.tenure = tenure;
    this.views = views;
    this.status = status;
  }

  /**
   * The view of the newest version. While nobody commits, that costs one look at one file.
   *
   * @throws FencedException if another writer has the table
   */
  View check() throws IOException {
    if (!table.isNewest(views.current().version())) {
      TableVersion newest = table.find().orElse(null);
      if (newest == null || !newest.isOfSameTable(tenure.first())) {
        throw status.fenced("has been dropped or renamed");
      }
      if (!tenure.holds(newest)) {
        throw status.fenced("has been taken over by another writer");
      }
      views.adopt(newest);
    }
    return views.current();
  }

  /** Changes the log that a view has; false if that log has been retired. */
  boolean commit(String operation, View view, UnaryOperator<LogState> change) throws IOException {
    return commit(
        view,
        () -> table.commit(tenure.change(operation, view, (log, version) -> change.apply(log))));
  }

  /** A commit of a {@link Tenure#change}. */
  interface Attempt {
    TableVersion commit() throws IOException;
  }

  boolean commit(View view, Attempt attempt) throws IOException {
    try {
      views.adopt(attempt.commit());
      return true;
    } catch (CommitConflictException e) {
      if (check().epoch() == view.epoch()) {
        throw e;
      }
      return false;
    }
  }
}
