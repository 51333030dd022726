package io.cairn.spark;

import io.cairn.Cairn;
import io.cairn.error.Names;
import io.cairn.plan.Source;
import io.cairn.spark.engine.HadoopSettings;
import io.cairn.spark.engine.Io;
import io.cairn.spark.procedure.TableProcedure;
import io.cairn.table.TableLog;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.CatalystTypeConverters;
import org.apache.spark.sql.catalyst.InternalRow;
import org.jspecify.annotations.Nullable;

/**
 * The procedures without CALL, which Spark 3.5 lacks, and without a catalog.
 *
 * <pre>{@code
 * CairnProcedures.call("compact", "/data/calls", Map.of("major", true)).show();
 * }</pre>
 */
public final class CairnProcedures {
  private record PathTarget(String path, Configuration conf) implements TableProcedure.Target {
    @Override
    public TableLog log() throws IOException {
      return Cairn.table(path, conf);
    }

    @Override
    public Source source(@Nullable String version) throws IOException {
      return version == null ? Cairn.source(path, conf) : Cairn.source(path, conf, version);
    }
  }

  private CairnProcedures() {}

  /**
   * Runs a procedure in the active session, and returns once it is done.
   *
   * @param table a path
   * @param arguments by name; settings stand among them, in place of a map of options
   */
  public static Dataset<Row> call(String name, String table, Map<String, ?> arguments) {
    List<TableProcedure> known = TableProcedure.all();
    TableProcedure procedure =
        known.stream()
            .filter(one -> one.name().equalsIgnoreCase(name))
            .findFirst()
            .orElseThrow(
                () ->
                    Names.unknown(
                        "procedure", name, known.stream().map(TableProcedure::name).toList()));
    List<String> parameters = List.of(procedure.parameters().fieldNames());
    Map<String, String> named = new HashMap<>();
    Map<String, String> options = new HashMap<>();
    arguments.forEach(
        (key, value) -> {
          boolean isParameter = parameters.contains(key) && !key.equals(TableProcedure.OPTIONS);
          if (!isParameter && !parameters.contains(TableProcedure.OPTIONS)) {
            throw Names.unknown("argument", key, parameters);
          }
          if (value != null) {
            (isParameter ? named : options).put(key, value.toString());
          }
        });
    Configuration conf = HadoopSettings.ofSession();
    List<InternalRow> rows =
        Io.call(
            () ->
                procedure
                    .body()
                    .run(
                        new TableProcedure.Call(
                            new PathTarget(table, conf), conf, named, options)));
    var toRow = CatalystTypeConverters.createToScalaConverter(procedure.result());
    return SparkSession.active()
        .createDataFrame(
            rows.stream().map(row -> (Row) toRow.apply(row)).toList(), procedure.result());
  }
}
