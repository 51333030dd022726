package io.cairn.cli.sql;

import io.cairn.cli.print.RowFormat;
import io.cairn.error.CairnException;
import io.cairn.error.Failures;
import io.cairn.error.UsageException;
import io.cairn.spark.CairnCatalog;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.command.ExplainCommand;
import org.apache.spark.storage.StorageLevel;
import org.apache.spark.util.Utils;

/**
 * A Spark session in this process, on all cores and on loopback only, with a catalog named {@code
 * cairn} that opens paths. It writes only to temporary folders, which Spark removes on exit.
 */
public final class LocalSpark implements AutoCloseable {
  private static final String CATALOG = "spark.sql.catalog.cairn";
  private static final String LOOPBACK = "127.0.0.1";

  private final SparkSession session;

  /** With a {@code warehouse} among its options, the catalog is the default one. */
  public LocalSpark(Map<String, String> catalogOptions) {
    int cores = Runtime.getRuntime().availableProcessors();
    SparkSession.Builder builder =
        SparkSession.builder()
            .master("local[*]")
            .appName("cairn")
            .config("spark.driver.host", LOOPBACK)
            .config("spark.driver.bindAddress", LOOPBACK)
            .config("spark.driver.maxResultSize", 0)
            .config("spark.ui.enabled", false)
            .config("spark.sql.warehouse.dir", Utils.createTempDir().getPath())
            .config("spark.sql.session.timeZone", "UTC")
            .config("spark.sql.datetime.java8API.enabled", true)
            .config("spark.sql.variable.substitute", false)
            .config("spark.sql.shuffle.partitions", 4L * cores)
            .config(CATALOG, CairnCatalog.class.getName());
    catalogOptions.forEach((name, value) -> builder.config(CATALOG + "." + name, value));
    if (catalogOptions.containsKey("warehouse")) {
      builder.config("spark.sql.defaultCatalog", "cairn");
    }
    session = builder.getOrCreate();
  }

  /**
   * Runs the statements of a script in turn. A result goes to {@code out}, and a statement without
   * one is confirmed on {@code err}.
   */
  public void run(String script, RowFormat format, Writer out, PrintWriter err) throws IOException {
    List<String> statements = Statements.split(script);
    if (statements.isEmpty()) {
      throw new UsageException("there is no SQL statement to run");
    }
    String gap = "";
    for (Iterator<String> rest = statements.iterator(); rest.hasNext(); ) {
      String statement = rest.next();
      try (StageProgress progress = new StageProgress(session.sparkContext(), err)) {
        Dataset<Row> result = session.sql(statement);
        if (result.columns().length == 0) {
          progress.confirm(statement);
          continue;
        }
        Iterator<Row> rows = compute(format == RowFormat.TABLE ? readable(result) : result);
        progress.close();
        SparkRows.print(rows, format.open(List.of(result.columns()), out.append(gap)));
        out.flush();
        gap = format == RowFormat.JSONL ? "" : "\n";
      } catch (Exception e) { // Scala throws checked exceptions undeclared.
        SparkFailures.rethrowClearly(e);
        if (rest.hasNext() && (e instanceof IOException || e instanceof UncheckedIOException)) {
          // A closed pipe must not pass for the end of the script.
          throw new CairnException(Failures.describe(e) + "; the later statements were not run", e);
        }
        throw e;
      }
    }
  }

  /** A plan is one value of many lines, which a table would show as one line. */
  private static Dataset<Row> readable(Dataset<Row> result) {
    return result.queryExecution().logical() instanceof ExplainCommand
        ? result.selectExpr("explode(split(rtrim('\n', plan), '\n')) AS plan")
        : result;
  }

  /**
   * An iterator alone would compute one partition at a time, on one core, and collecting would hold
   * the whole result in memory. So the result goes to disk first.
   */
  private static Iterator<Row> compute(Dataset<Row> result) {
    return result.isLocal()
        ? result.toLocalIterator()
        : result.localCheckpoint(true, StorageLevel.DISK_ONLY()).toLocalIterator();
  }

  @Override
  public void close() {
    session.stop();
  }
}
