package io.cairn.store;

import io.cairn.api.Delete;
import io.cairn.api.Get;
import io.cairn.api.Mutation;
import io.cairn.api.Observer;
import io.cairn.api.Put;
import io.cairn.api.Row;
import io.cairn.api.Scan;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Calls an application's observers in their order. */
final class Observers {
  private final Observer[] all;
  private final boolean changeScannedRows;

  @SuppressWarnings("ThreadLocalUsage") // An observer may write to another table.
  private final ThreadLocal<Boolean> preparing = new ThreadLocal<>();

  Observers(List<Observer> observers) {
    all = observers.toArray(Observer[]::new);
    changeScannedRows = observers.stream().anyMatch(Observers::hasAfterScan);
  }

  private static boolean hasAfterScan(Observer observer) {
    return Stream.of(observer.getClass().getMethods())
        .anyMatch(
            it -> it.getName().equals("afterScan") && it.getDeclaringClass() != Observer.class);
  }

  /** Whether any of them may show other cells than a scan has found. */
  boolean changeScannedRows() {
    return changeScannedRows;
  }

  boolean isEmpty() {
    return all.length == 0;
  }

  /** Returns what to read. Observers change only copies, so the caller can use its own again. */
  Get beforeGet(Get given) throws IOException {
    Get get = isEmpty() ? given : given.copy();
    for (Observer observer : all) {
      observer.beforeGet(get);
    }
    return get;
  }

  Row afterGet(Get get, Row found) throws IOException {
    Row row = found;
    for (Observer observer : all) {
      row = observer.afterGet(get, row);
    }
    return row;
  }

  Scan beforeScan(Scan given) throws IOException {
    Scan scan = isEmpty() ? given : given.copy();
    for (Observer observer : all) {
      observer.beforeScan(scan);
    }
    return scan;
  }

  Row afterScan(Scan scan, Row found) throws IOException {
    Row row = found;
    for (int i = 0; i < all.length && !row.isEmpty(); i++) {
      row = all[i].afterScan(scan, row);
    }
    return row;
  }

  /** What {@link #before} may change in place of the caller's own put or delete. */
  Mutation copyOf(Mutation given) {
    if (isEmpty()) {
      return given;
    }
    return given instanceof Put put
        ? put.copy()
        : given instanceof Delete delete ? delete.copy() : given;
  }

  /** Returns the mutations that observers add to a put or a delete. */
  List<Mutation> before(Mutation mutation) throws IOException {
    if (isEmpty()) {
      return List.of();
    }
    List<Mutation> added = new ArrayList<>();
    preparing.set(true);
    try {
      for (Observer observer : all) {
        if (mutation instanceof Put put) {
          observer.beforePut(put, added::add);
        } else {
          observer.beforeDelete((Delete) mutation, added::add);
        }
      }
    } finally {
      preparing.remove();
    }
    return added;
  }

  /** Whether this thread is within {@link #before}, where a write could outlive a veto. */
  boolean isPreparing() {
    return !isEmpty() && preparing.get() != null;
  }

  void after(Mutation mutation) throws IOException {
    for (Observer observer : all) {
      if (mutation instanceof Put put) {
        observer.afterPut(put);
      } else {
        observer.afterDelete((Delete) mutation);
      }
    }
  }
}
