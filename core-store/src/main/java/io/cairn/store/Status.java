package io.cairn.store;

import io.cairn.error.CairnException;
import io.cairn.error.Failures;
import io.cairn.error.UsageException;
import io.cairn.table.TableLayout;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Whether an open table may still be used, and if not, why. */
final class Status {
  private final TableLayout table;
  private volatile @Nullable Supplier<CairnException> noReads;
  private volatile @Nullable Supplier<CairnException> noWrites;

  private volatile @Nullable Throwable behind;
  private volatile boolean fenced;

  Status(TableLayout table) {
    this.table = table;
  }

  void checkOpen() {
    check(noReads);
  }

  void checkReadable() {
    checkOpen();
    Throwable cause = behind;
    if (cause != null) {
      throw new CairnException(
          "table %s answers no reads until it can follow its writer again: %s"
              .formatted(table, Failures.describe(cause)),
          cause);
    }
  }

  /** Why a table that is open for reading lacks the latest writes; null once it has them. */
  void behind(@Nullable Throwable cause) {
    behind = cause;
  }

  void checkWritable() {
    check(noReads);
    check(noWrites);
  }

  private static void check(@Nullable Supplier<CairnException> refusal) {
    if (refusal != null) {
      throw refusal.get();
    }
  }

  boolean isFenced() {
    return fenced;
  }

  boolean isReadable() {
    return noReads == null;
  }

  boolean isWritable() {
    return noReads == null && noWrites == null;
  }

  void readOnly() {
    noWrites = () -> new UsageException("table " + table + " is open only for reading");
  }

  void closing() {
    noWrites = this::closedError;
  }

  void closed() {
    noReads = this::closedError;
  }

  private CairnException closedError() {
    return new CairnException("table " + table + " is closed");
  }

  /** Nobody knows how much of the last write is in the log, so no other may follow it. */
  void logFailed(Throwable cause) {
    noWrites =
        () ->
            new CairnException(
                "table %s takes no more writes, because writing its log failed: close it and open it again"
                    .formatted(table),
                cause);
  }

  /** This process no longer sees all that is written, so it must not answer reads either. */
  FencedException fenced(String reason) {
    fenced = true;
    noReads = () -> new FencedException(table, reason);
    return new FencedException(table, reason);
  }
}
