package io.cairn.spark.engine;

import java.util.Optional;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.SQLExecution;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;

/** The statement that the calling thread runs, for what Spark does not tell a connector. */
public final class RunningPlan {
  private RunningPlan() {}

  public static Optional<QueryExecution> find() {
    String id =
        SparkSession.active().sparkContext().getLocalProperty(SQLExecution.EXECUTION_ID_KEY());
    return Optional.ofNullable(id).map(Long::parseLong).map(SQLExecution::getQueryExecution);
  }

  /** Whether Spark has put cached rows in the place of a scan of this very object. */
  public static boolean readsCacheOf(Table table) {
    return find()
        .filter(it -> countScans(it.withCachedData(), table) < countScans(it.analyzed(), table))
        .isPresent();
  }

  @SuppressWarnings("ReferenceEquality")
  private static long countScans(LogicalPlan plan, Table table) {
    return Seqs.list(plan.collectLeaves()).stream()
        .filter(leaf -> leaf instanceof DataSourceV2Relation relation && relation.table() == table)
        .count();
  }
}
