package io.cairn.cli.sql;

import io.cairn.cell.ByteString;
import io.cairn.cli.print.RowFormat;
import io.cairn.cli.print.RowPrinter;
import io.cairn.error.CairnException;
import io.cairn.error.Names;
import io.cairn.error.UsageException;
import io.cairn.spark.CairnCatalog;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.SparkThrowable;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.parser.ParseException;
import org.apache.spark.sql.execution.command.ExplainCommand;
import org.apache.spark.storage.StorageLevel;
import org.apache.spark.util.Utils;
import org.jspecify.annotations.Nullable;
import scala.jdk.javaapi.CollectionConverters;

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

  /** Runs the statements of a script in turn, and prints each result that has columns. */
  public void run(String script, RowFormat format, Writer out) throws IOException {
    List<String> statements = Statements.split(script);
    if (statements.isEmpty()) {
      throw new UsageException("there is no SQL statement to run");
    }
    String gap = "";
    for (String statement : statements) {
      try {
        Dataset<Row> result = session.sql(statement);
        if (result.columns().length > 0) {
          Iterator<Row> rows = compute(format == RowFormat.TABLE ? readable(result) : result);
          print(rows, format.open(List.of(result.columns()), out.append(gap)));
          out.flush();
          gap = format == RowFormat.JSONL ? "" : "\n";
        }
      } catch (Exception e) {
        // Scala throws checked exceptions undeclared.
        rethrowClearly(e);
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

  private static void print(Iterator<Row> rows, RowPrinter printer) throws IOException {
    while (rows.hasNext()) {
      printer.print(printable(rows.next().toSeq()));
    }
    printer.finish();
  }

  private static List<@Nullable Object> printable(scala.collection.Seq<?> values) {
    List<@Nullable Object> list = new ArrayList<>();
    CollectionConverters.asJava(values).forEach(value -> list.add(printable(value)));
    return list;
  }

  private static @Nullable Object printable(@Nullable Object value) {
    Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
    if (value instanceof byte[] bytes) {
      return ByteString.wrap(bytes);
    } else if (value instanceof scala.collection.Seq<?> elements) {
      return printable(elements);
    } else if (value instanceof scala.collection.Map<?, ?> entries) {
      CollectionConverters.asJava(entries).forEach((k, v) -> map.put(printable(k), printable(v)));
      return map;
    } else if (value instanceof Row struct) {
      for (int i = 0; i < struct.size(); i++) {
        map.put(struct.schema().apply(i).name(), printable(struct.get(i)));
      }
      return map;
    }
    return value;
  }

  /** Spark wraps a failure in layers whose messages hold plans and stack traces. */
  private static void rethrowClearly(Exception failure) {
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
      throw new CairnException((summary + detail).strip(), failure);
    }
  }

  private static String summary(Throwable failure) {
    String message =
        failure instanceof AnalysisException e ? e.getSimpleMessage() : failure.getMessage();
    return Names.printable(
        (message == null ? failure.toString() : message).lines().findFirst().orElse(""));
  }

  @Override
  public void close() {
    session.stop();
  }
}
