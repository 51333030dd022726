package io.cairn.spark.write;

import io.cairn.schema.Column;
import io.cairn.schema.Schema;
import io.cairn.spark.engine.RunningPlan;
import io.cairn.spark.engine.Seqs;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.MergeRows;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.WriteDelta;
import org.apache.spark.sql.catalyst.util.RowDeltaUtils;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;

/**
 * The columns that an UPDATE or a MERGE hands back as it has read them, in every row. Spark gives a
 * writer whole rows, so only the analyzed plan tells.
 */
public final class UnassignedColumns {
  private UnassignedColumns() {}

  /** None if the running statement may put a row under a new key, which needs all its values. */
  public static Set<String> inRunningChange(Table table, Schema schema) {
    Set<String> names = new HashSet<>();
    if (RunningPlan.find().map(QueryExecution::analyzed).orElse(null) instanceof WriteDelta write
        && write.originalTable() instanceof DataSourceV2Relation target
        && target.table().equals(table)) {
      names.addAll(in(write.query(), Seqs.list(((LogicalPlan) target).output())));
    }
    List<String> key = schema.columns().stream().filter(Column::isKey).map(Column::name).toList();
    if (!names.containsAll(key) || names.size() == schema.size()) {
      return Set.of();
    }
    key.forEach(names::remove);
    return names;
  }

  private static List<String> in(LogicalPlan query, List<Attribute> columns) {
    List<String> names = Seqs.list(query.output()).stream().map(Attribute::name).toList();
    List<List<Expression>> rows = rowsMadeBy(query);
    return columns.stream()
        .filter(
            column -> {
              int position = names.indexOf(column.name());
              return position >= 0
                  && !rows.isEmpty()
                  && rows.stream().allMatch(row -> isCopy(row.get(position), column));
            })
        .map(Attribute::name)
        .toList();
  }

  /** For each way in which a row is written, its values; none for a plan of another shape. */
  private static List<List<Expression>> rowsMadeBy(LogicalPlan query) {
    List<List<Expression>> rows = new ArrayList<>();
    if (query instanceof Project update) {
      rows.add(Seqs.list(update.projectList()).stream().map(Expression.class::cast).toList());
    } else if (query instanceof MergeRows merge) {
      List<MergeRows.Instruction> clauses = Seqs.list(merge.matchedInstructions());
      clauses.addAll(Seqs.list(merge.notMatchedInstructions()));
      clauses.addAll(Seqs.list(merge.notMatchedBySourceInstructions()));
      clauses.forEach(clause -> Seqs.list(clause.outputs()).forEach(it -> rows.add(Seqs.list(it))));
      rows.removeIf(UnassignedColumns::isDeletion);
    }
    return rows;
  }

  private static boolean isDeletion(List<Expression> row) {
    return row.get(0) instanceof Literal operation
        && Integer.valueOf(RowDeltaUtils.DELETE_OPERATION()).equals(operation.value());
  }

  private static boolean isCopy(Expression value, Attribute column) {
    return value instanceof Alias alias
        ? isCopy(alias.child(), column)
        : value instanceof Attribute read && read.exprId().equals(column.exprId());
  }
}
