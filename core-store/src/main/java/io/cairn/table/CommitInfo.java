package io.cairn.table;

import java.time.Instant;
import java.util.UUID;

/**
 * One line of a table's history.
 *
 * @param id unique to the commit
 * @param operation such as {@code create}, {@code append}, {@code overwrite} or {@code merge}
 * @param time later than that of the version before, even if the clock stepped back
 * @param addedRows in the family that got the most
 */
public record CommitInfo(
    long version,
    String id,
    String operation,
    Instant time,
    long addedFiles,
    long addedRows,
    long addedBytes) {
  /**
   * See {@link Commit#BARRIER}.
   *
   * @hidden
   */
  public boolean isBarrier() {
    return operation.equals(Commit.BARRIER);
  }

  /**
   * A commit that comes next, and adds nothing.
   *
   * @hidden
   */
  public CommitInfo followedBy(String nextOperation, Instant now) {
    Instant later = Instant.ofEpochMilli(Math.max(now.toEpochMilli(), time.toEpochMilli() + 1));
    return new CommitInfo(version + 1, UUID.randomUUID().toString(), nextOperation, later, 0, 0, 0);
  }
}
