package io.cairn.api;

import java.io.IOException;

/**
 * Code that an application runs around the reads and writes of a table that it has opened.
 *
 * <p>Observers are called in the order in which they were registered, by any thread, and by several
 * at once. An exception from a {@code before} method is a veto: the caller gets it, and nothing of
 * that call to the table is written. Observers may read the table. {@link #beforePut} and {@link
 * #beforeDelete} must not write to it, but add to the change instead. Observers are given copies of
 * the caller's requests.
 */
public interface Observer {
  /** What one call to the table is about to write. */
  interface Change {
    /**
     * Writes another mutation, of any row, together with the call's own: all of them or none. No
     * observer is called for it.
     */
    void add(Mutation mutation);
  }

  /** May change the get. */
  default void beforeGet(Get get) throws IOException {}

  /** Returns the row for the next observer, or the caller, to see. */
  default Row afterGet(Get get, Row row) throws IOException {
    return row;
  }

  /** May change the scan. */
  default void beforeScan(Scan scan) throws IOException {}

  /** Returns what to show of a row that a scan has found. An empty row is left out. */
  default Row afterScan(Scan scan, Row row) throws IOException {
    return row;
  }

  /** May add cells to the put. An increment or an append comes here as the put of its result. */
  default void beforePut(Put put, Change change) throws IOException {}

  /** The whole change has been written. An exception here undoes nothing. */
  default void afterPut(Put put) throws IOException {}

  /** May name more for the delete, or add mutations to the change. */
  default void beforeDelete(Delete delete, Change change) throws IOException {}

  /** The whole change has been written. An exception here undoes nothing. */
  default void afterDelete(Delete delete) throws IOException {}
}
