package io.cairn.spark;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairn.Cairn;
import io.cairn.cell.Cell;
import io.cairn.cell.CellCursor;
import io.cairn.cell.KeyRanges;
import io.cairn.mirror.MirrorRefresh;
import io.cairn.plan.BatchReader;
import io.cairn.plan.Projection;
import io.cairn.plan.RowCount;
import io.cairn.plan.ScanPlan;
import io.cairn.plan.ScanSpec;
import io.cairn.plan.Source;
import io.cairn.plan.Workers;
import io.cairn.table.CommitInfo;
import io.cairn.table.TableLog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.DataFrameWriter;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** A session whose current catalog, {@code lake}, has a folder to itself. */
public final class Lake {
  public final Path root;
  public final SparkSession spark;

  public Lake(Path root) {
    this.root = root;
    this.spark =
        TestSpark.sessionWith(
            Map.of(
                "spark.sql.catalog.lake", CairnCatalog.class.getName(),
                "spark.sql.catalog.lake.warehouse", root.toString(),
                "spark.sql.defaultCatalog", "lake",
                "spark.sql.codegen.wholeStage", "false",
                "spark.sql.codegen.factoryMode", "NO_CODEGEN",
                "spark.sql.adaptive.enabled", "false"));
  }

  /** Runs statements in turn, and returns the rows of the last. */
  public List<String> sql(String... statements) {
    List<String> rows = List.of();
    for (String statement : statements) {
      rows = TestSpark.rows(spark.sql(statement));
    }
    return rows;
  }

  void refuses(String statement, String... messageParts) {
    assertThatThrownBy(() -> sql(statement)).as(statement).hasMessageContainingAll(messageParts);
  }

  /** A writer of a query's rows; the options are names and values in turn. */
  DataFrameWriter<Row> writer(String query, String... options) {
    DataFrameWriter<Row> writer = spark.sql(query).write().format("cairn");
    for (int i = 0; i < options.length; i += 2) {
      writer.option(options[i], options[i + 1]);
    }
    return writer;
  }

  public String path(String name) {
    return root.resolve(name).toString();
  }

  public TableLog log(String name) throws IOException {
    return Cairn.table(path(name), new Configuration());
  }

  MirrorRefresh.Summary mirror(String name) throws IOException {
    return MirrorRefresh.run(log(name), KeyRanges.ALL, Workers.THREADS, new Configuration());
  }

  /** The rows of a table as {@code count(*)} finds them, and how many of them it had to read. */
  record Count(long all, long read) {}

  Count count(String name) throws IOException {
    Configuration conf = new Configuration();
    Source table = Cairn.source(path(name), conf);
    RowCount count =
        ScanPlan.of(table, ScanSpec.all(), new Projection(table.schema(), List.of())).count();
    long read = 0;
    try (BatchReader rest = count.rest().whole().openBatches(conf)) {
      while (rest.next()) {
        read += rest.batch().size();
      }
    }
    return new Count(count.known() + read, read);
  }

  List<String> operations(String name) throws IOException {
    return log(name).history().stream().map(CommitInfo::operation).toList();
  }

  /** Every file under a folder, by its path from there, but the mark of the newest version. */
  public List<String> files(String name) throws IOException {
    try (Stream<Path> all = Files.walk(root.resolve(name))) {
      return all.filter(Files::isRegularFile)
          .filter(file -> !file.getParent().endsWith("versions/head"))
          .map(file -> root.resolve(name).relativize(file).toString())
          .toList();
    }
  }

  /** The visible cells of any source, in every version. */
  List<String> cells(String name, boolean withTimestamps) throws IOException {
    Configuration conf = new Configuration();
    ScanSpec all = ScanSpec.all().withVersions(ScanSpec.ALL_VERSIONS);
    List<String> lines = new ArrayList<>();
    try (CellCursor cells =
        ScanPlan.of(Cairn.source(path(name), conf), all).whole().openCells(conf)) {
      while (cells.next()) {
        Cell cell = cells.cell();
        String time = withTimestamps ? "@" + cell.timestamp() : "";
        lines.add(
            "%s %s:%s%s %s"
                .formatted(cell.row(), cell.family(), cell.qualifier(), time, cell.value()));
      }
    }
    return lines;
  }
}
