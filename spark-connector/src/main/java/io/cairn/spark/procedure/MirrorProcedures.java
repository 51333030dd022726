package io.cairn.spark.procedure;

import io.cairn.cell.KeyRanges;
import io.cairn.mirror.MirrorRefresh;
import io.cairn.spark.engine.FixedRows;
import io.cairn.spark.engine.SparkWorkers;
import java.io.IOException;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.StructType;

/** {@code cairn mirror} as procedures. */
final class MirrorProcedures {
  static final List<TableProcedure> ALL =
      List.of(
          new TableProcedure(
              "mirror",
              "Makes or refreshes a table's Parquet copy, with a Spark task for each stale part",
              new StructType(),
              StructType.fromDDL(
                  "version BIGINT, parts_written INT, rows_written BIGINT, bytes_written BIGINT,"
                      + " parts_kept INT, parts_overtaken INT"),
              MirrorProcedures::refresh),
          new TableProcedure(
              "drop_mirror",
              "Takes the Parquet copy out of a table",
              new StructType(),
              StructType.fromDDL("version BIGINT, parts_removed INT"),
              MirrorProcedures::drop));

  private MirrorProcedures() {}

  private static List<InternalRow> refresh(TableProcedure.Call call) throws IOException {
    MirrorRefresh.Summary done =
        MirrorRefresh.run(call.log(), KeyRanges.ALL, new SparkWorkers(), call.conf());
    return List.of(
        FixedRows.row(
            done.version().number(),
            done.written().size(),
            done.writtenRows(),
            done.writtenBytes(),
            done.kept(),
            done.overtaken()));
  }

  private static List<InternalRow> drop(TableProcedure.Call call) throws IOException {
    MirrorRefresh.Summary done = MirrorRefresh.drop(call.log());
    return List.of(FixedRows.row(done.version().number(), done.removed()));
  }
}
