package io.cairn.spark.procedure;

import static java.util.Objects.requireNonNullElse;

import io.cairn.schema.Ddl;
import io.cairn.spark.engine.FixedRows;
import io.cairn.spark.engine.SparkWorkers;
import io.cairn.upkeep.IndexStatus;
import io.cairn.upkeep.Indexing;
import java.io.IOException;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;

/** {@code cairn index} as procedures. Each returns a row for each index that the table then has. */
final class IndexProcedures {
  private static final String COLUMNS = "columns";
  private static final String RESULT =
      "column_name STRING, indexed_files INT, files INT, entries BIGINT, bytes BIGINT";

  static final List<TableProcedure> ALL =
      List.of(
          new TableProcedure(
              "index",
              "Adds secondary indexes, and builds all for the files that lack them, in Spark tasks",
              COLUMNS + " STRING",
              RESULT,
              call -> rows(indexing(call).add(names(requireNonNullElse(call.text(COLUMNS), ""))))),
          new TableProcedure(
              "drop_index",
              "Drops secondary indexes",
              COLUMNS + " STRING",
              RESULT,
              call -> rows(indexing(call).drop(names(call.required(COLUMNS))))));

  private IndexProcedures() {}

  private static Indexing indexing(TableProcedure.Call call) throws IOException {
    return new Indexing(call.log(), call.conf(), new SparkWorkers());
  }

  private static List<String> names(String columns) {
    return Ddl.parseNames(COLUMNS, columns);
  }

  private static List<InternalRow> rows(List<IndexStatus> indexes) {
    return indexes.stream()
        .map(
            it ->
                FixedRows.row(it.column(), it.indexedFiles(), it.files(), it.entries(), it.bytes()))
        .toList();
  }
}
