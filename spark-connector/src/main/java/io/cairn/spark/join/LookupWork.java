package io.cairn.spark.join;

import static java.util.Objects.requireNonNull;

import io.cairn.plan.Projection;
import io.cairn.schema.Schema;
import io.cairn.spark.engine.HadoopSettings;
import java.io.Serializable;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.types.StructType;
import scala.collection.Seq;

/** What the tasks of a {@link CairnLookupJoinExec} need to know. */
record LookupWork(
    Lookup.Kind kind,
    boolean numbersRows,
    Projection projection,
    StructType probeType,
    Seq<Expression> keys,
    Expression condition,
    Seq<Expression> matched,
    Seq<Expression> unmatched,
    HadoopSettings settings,
    LookupMetrics metrics)
    implements Serializable {
  Schema schema() {
    return requireNonNull(projection.schema());
  }
}
