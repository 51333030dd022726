package io.cairn.spark.engine;

import java.util.Optional;
import org.apache.spark.SparkContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerEvent;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.SQLExecution;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;
import org.apache.spark.sql.execution.ui.SparkListenerSQLExecutionEnd;

/** The statement that the calling thread runs, for what Spark does not tell a connector. */
public final class RunningPlan {
  private RunningPlan() {}

  public static Optional<QueryExecution> find() {
    return id().map(SQLExecution::getQueryExecution);
  }

  private static Optional<Long> id() {
    String id =
        SparkSession.active().sparkContext().getLocalProperty(SQLExecution.EXECUTION_ID_KEY());
    return Optional.ofNullable(id).map(Long::parseLong);
  }

  /** Has a thread of Spark's run something soon after the statement has ended, in whatever way. */
  public static void atEnd(Runnable action) {
    SparkContext spark = SparkSession.active().sparkContext();
    id().ifPresent(id -> spark.addSparkListener(new Ending(spark, id, action)));
  }

  private static final class Ending extends SparkListener {
    private final SparkContext spark;
    private final long id;
    private final Runnable action;

    Ending(SparkContext spark, long id, Runnable action) {
      this.spark = spark;
      this.id = id;
      this.action = action;
    }

    @Override
    public void onOtherEvent(SparkListenerEvent event) {
      if (event instanceof SparkListenerSQLExecutionEnd end && end.executionId() == id) {
        spark.removeSparkListener(this);
        action.run();
      }
    }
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
