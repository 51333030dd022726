package io.cairn.spark.write;

import io.cairn.error.CairnException;
import io.cairn.spark.engine.RunningPlan;
import java.util.HashSet;
import java.util.Set;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.MergeRows;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.V2WriteCommand;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;

/**
 * The columns that a write does not name, and that Spark has filled with NULL. Written as they
 * come, they would clear the table's values. Only the analyzed plan tells them from a NULL that the
 * user wrote, which gets its type from a cast.
 *
 * @param names those that are filled in every row
 * @param variesByRow whether others may be filled in some rows, as by the clauses of a MERGE
 */
public record PaddedColumns(Set<String> names, boolean variesByRow) {
  static final PaddedColumns NONE = new PaddedColumns(Set.of(), false);
  static final PaddedColumns BY_CLAUSE = new PaddedColumns(Set.of(), true);

  /** Marks an alias that a user made through the DataFrame API. */
  private static final String USERS_ALIAS = "__dataset_id";

  /** Those of the write into this table that the calling thread is running. */
  public static PaddedColumns inRunningWrite(Table table) {
    Set<PaddedColumns> found = new HashSet<>();
    RunningPlan.find().ifPresent(running -> collect(running.analyzed(), table, found));
    if (found.size() != 1) {
      throw new CairnException(
          "cannot tell which columns of %s this write names; run it as a statement of its own"
              .formatted(table.name()));
    }
    return found.iterator().next();
  }

  private static void collect(LogicalPlan plan, Table table, Set<PaddedColumns> found) {
    if (plan instanceof V2WriteCommand write) {
      if (write.table() instanceof DataSourceV2Relation relation
          && relation.table().name().equals(table.name())) {
        found.add(isMerge(write.query()) ? BY_CLAUSE : new PaddedColumns(in(write.query()), false));
      }
      return;
    }
    for (int i = 0; i < plan.children().size(); i++) {
      collect(plan.children().apply(i), table, found);
    }
  }

  /** A MERGE that only inserts is a plain projection, unless it has several clauses. */
  private static boolean isMerge(LogicalPlan query) {
    return query instanceof MergeRows
        || (query instanceof Project project && isMerge(project.child()));
  }

  /** Those of the analyzed query that feeds a write. */
  public static Set<String> in(LogicalPlan query) {
    Set<String> names = new HashSet<>();
    if (query instanceof Project project) {
      for (int i = 0; i < project.projectList().size(); i++) {
        if (project.projectList().apply(i) instanceof Alias alias
            && alias.child() instanceof Literal literal
            && literal.value() == null
            && !alias.nonInheritableMetadataKeys().contains(USERS_ALIAS)) {
          names.add(alias.name());
        }
      }
    }
    return names;
  }
}
