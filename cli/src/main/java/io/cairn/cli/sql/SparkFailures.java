package io.cairn.cli.sql;

import io.cairn.error.CairnException;
import io.cairn.error.Names;
import io.cairn.error.UsageException;
import org.apache.spark.SparkThrowable;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.catalyst.parser.ParseException;

/** Spark wraps a failure in layers whose messages hold plans and stack traces. */
final class SparkFailures {
  private static final String NAMING_TABLES =
      " Name a table by its path, as in cairn.`./calls`, or give its folder as --warehouse.";

  private SparkFailures() {}

  /** Throws the one line that matters, if Cairn or Spark has worded one. */
  static void rethrowClearly(Exception failure) {
    Throwable root = failure;
    Throwable classified = null;
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof CairnException clear) {
        throw clear;
      }
      if (classified == null && cause instanceof SparkThrowable e && e.getCondition() != null) {
        classified = cause;
      }
      root = cause;
    }
    if (classified instanceof ParseException e) {
      throw new UsageException(summary(e));
    }
    if (classified != null || failure instanceof SparkThrowable) {
      String summary = classified == null ? "" : summary(classified);
      String detail = root == classified ? "" : " " + summary(root);
      String advice = summary.startsWith("[TABLE_OR_VIEW_NOT_FOUND]") ? NAMING_TABLES : "";
      throw new CairnException((summary + detail + advice).strip(), failure);
    }
  }

  private static String summary(Throwable failure) {
    String message =
        failure instanceof AnalysisException e ? e.getSimpleMessage() : failure.getMessage();
    return Names.printable(
        (message == null ? failure.toString() : message).lines().findFirst().orElse(""));
  }
}
