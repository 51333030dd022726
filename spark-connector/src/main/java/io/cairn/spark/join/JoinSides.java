package io.cairn.spark.join;

import static java.util.Objects.requireNonNull;

import io.cairn.spark.engine.Seqs;
import io.cairn.spark.read.CairnScan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.BloomFilterMightContain;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.DynamicPruning;
import org.apache.spark.sql.catalyst.expressions.EqualTo;
import org.apache.spark.sql.catalyst.expressions.EvalMode;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.MonotonicallyIncreasingID;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.MergeRows;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2ScanRelation;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import scala.Option;

/**
 * The two sides of a join whose one side is a scan, perhaps under filters and projections. All
 * expressions here are bound to one row: a row of the other side, the <i>probe</i>, followed by a
 * row of the scan, and then by that row's {@linkplain #numbersRows number}.
 */
final class JoinSides {
  private static final List<DataType> WIDENING =
      List.of(DataTypes.ByteType, DataTypes.ShortType, DataTypes.IntegerType, DataTypes.LongType);

  private final CairnScan scan;
  private final int probeWidth;
  private final Map<ExprId, Expression> probeColumns = new HashMap<>();
  private final Map<ExprId, Expression> tableColumns = new HashMap<>();
  private final List<Expression> conditions = new ArrayList<>();
  private boolean deterministic = true;
  private boolean numbersRows;

  JoinSides(LogicalPlan probe, LogicalPlan table, CairnScan scan) {
    this.scan = scan;
    this.probeWidth = probe.output().size();
    number(probe, 0, probeColumns);
    addTable(table);
  }

  /** The scan that a plan filters and projects, if that is all that it does. */
  static Optional<CairnScan> scanOf(LogicalPlan plan) {
    if (plan instanceof Project || plan instanceof Filter) {
      return scanOf(plan.children().head());
    }
    return plan instanceof DataSourceV2ScanRelation read && read.scan() instanceof CairnScan scan
        ? Optional.of(scan)
        : Optional.empty();
  }

  private static void number(LogicalPlan plan, int first, Map<ExprId, Expression> columns) {
    int ordinal = first;
    for (Attribute column : Seqs.list(plan.output())) {
      columns.put(column.exprId(), new BoundReference(ordinal++, column.dataType(), true));
    }
  }

  private void addTable(LogicalPlan plan) {
    if (plan instanceof Filter filter) {
      addTable(filter.child());
      require(filter.condition());
    } else if (plan instanceof Project project) {
      addTable(project.child());
      for (NamedExpression column : Seqs.list(project.projectList())) {
        if (column instanceof Alias alias) {
          tableColumns.put(alias.exprId(), isRowId(alias) ? rowNumber() : bind(alias.child()));
        }
      }
    } else {
      number(plan, probeWidth, tableColumns);
    }
  }

  private static boolean isRowId(Alias column) {
    return column.name().equals(MergeRows.ROW_ID())
        && column.child() instanceof MonotonicallyIncreasingID;
  }

  private Expression rowNumber() {
    numbersRows = true;
    int ordinal = probeWidth + Lookup.requestFor(scan).projection().positions().size();
    return new BoundReference(ordinal, DataTypes.LongType, true);
  }

  /**
   * Whether a MERGE numbers the table's rows, to refuse a row that is matched twice. It compares
   * the numbers within a task, so all probe rows of one key must meet in one.
   */
  boolean numbersRows() {
    return numbersRows;
  }

  /** Adds what a pair of rows must pass, but not what Spark has added only to shorten a scan. */
  void require(Expression condition) {
    if (condition instanceof And and) {
      require(and.left());
      require(and.right());
    } else if (!(condition instanceof DynamicPruning
        || condition instanceof BloomFilterMightContain)) {
      conditions.add(bind(condition));
    }
  }

  Expression bind(Expression expression) {
    deterministic &= expression.deterministic();
    return expression instanceof Attribute column
        ? requireNonNull(
            probeColumns.getOrDefault(column.exprId(), tableColumns.get(column.exprId())))
        : expression.mapChildren(this::bind);
  }

  /** An output column for a probe row that has found no row. */
  Expression bindUnmatched(Attribute column) {
    return probeColumns.getOrDefault(column.exprId(), new Literal(null, column.dataType()));
  }

  /** False if it matters how often or in which order the expressions are evaluated. */
  boolean isDeterministic() {
    return deterministic;
  }

  /**
   * What a key column must equal, as an expression of the probe alone. The condition that says so
   * is used up.
   */
  Optional<Expression> takeValueOf(int column) {
    int ordinal = probeWidth + scan.request().projection().positions().indexOf(column);
    for (int i = 0; i < conditions.size() && ordinal >= probeWidth; i++) {
      if (conditions.get(i) instanceof EqualTo equal) {
        Optional<Expression> value =
            valueOf(ordinal, equal.left(), equal.right())
                .or(() -> valueOf(ordinal, equal.right(), equal.left()));
        if (value.isPresent()) {
          conditions.remove(i);
          return value;
        }
      }
    }
    return Optional.empty();
  }

  private Optional<Expression> valueOf(int ordinal, Expression column, Expression value) {
    if (column instanceof Cast cast && widens(cast)) {
      // A value that the column's type cannot hold becomes NULL, and equals no key.
      DataType narrow = cast.child().dataType();
      return valueOf(
          ordinal, cast.child(), new Cast(value, narrow, Option.empty(), EvalMode.TRY()));
    }
    return Optional.of(value)
        .filter(unused -> column instanceof BoundReference bound && bound.ordinal() == ordinal)
        .filter(unused -> !value.exists(this::isOfTable));
  }

  private static boolean widens(Cast cast) {
    int from = WIDENING.indexOf(cast.child().dataType());
    return from >= 0 && from < WIDENING.indexOf(cast.dataType());
  }

  private boolean isOfTable(Expression expression) {
    return expression instanceof BoundReference bound && bound.ordinal() >= probeWidth;
  }

  /** All the conditions that are left. */
  Expression condition() {
    return conditions.stream().reduce(And::new).orElse(new Literal(true, DataTypes.BooleanType));
  }
}
