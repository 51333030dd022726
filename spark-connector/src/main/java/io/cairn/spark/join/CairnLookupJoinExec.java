package io.cairn.spark.join;

import io.cairn.spark.engine.HadoopSettings;
import io.cairn.spark.engine.Io;
import io.cairn.spark.engine.Seqs;
import io.cairn.spark.read.ScanRequest;
import java.util.Arrays;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.AttributeSet;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.jspecify.annotations.Nullable;
import scala.collection.Iterator;
import scala.collection.Seq;
import scala.collection.immutable.List;

/**
 * A lookup join as a step of Spark's plan. Its one child is the probe; see {@link JoinSides} for
 * how the expressions are bound. It is public, and acts as a case class, for Spark to copy it.
 */
public final class CairnLookupJoinExec extends SparkPlan {
  private static final long serialVersionUID = 1L;

  private final SparkPlan probe;
  private final transient Lookup lookup;
  private final Seq<Attribute> output;
  private final Seq<Expression> keys;
  private final Expression condition;
  private final Seq<Expression> matched;
  private final Seq<Expression> unmatched;
  private @Nullable LookupMetrics metrics;

  /**
   * @param keys the values of the key's columns, in its order
   * @param condition what a probe row and the row with its key must also pass
   * @param matched the output for such a pair
   * @param unmatched the output for a probe row alone
   */
  public CairnLookupJoinExec(
      SparkPlan probe,
      Lookup lookup,
      Seq<Attribute> output,
      Seq<Expression> keys,
      Expression condition,
      Seq<Expression> matched,
      Seq<Expression> unmatched) {
    this.probe = probe;
    this.lookup = lookup;
    this.output = output;
    this.keys = keys;
    this.condition = condition;
    this.matched = matched;
    this.unmatched = unmatched;
  }

  @Override
  public RDD<InternalRow> doExecute() {
    ScanRequest request = Lookup.requestFor(lookup.scan());
    LookupWork work =
        new LookupWork(
            lookup.kind(),
            lookup.numbersRows(),
            request.projection(),
            probe.schema(),
            keys,
            condition,
            matched,
            unmatched,
            HadoopSettings.of(request.table().conf()),
            counters());
    return Io.call(() -> LookupRdd.of(probe.execute(), request, work));
  }

  private synchronized LookupMetrics counters() {
    if (metrics == null) {
      metrics = new LookupMetrics(sparkContext());
    }
    return metrics;
  }

  @Override
  public scala.collection.immutable.Map<String, SQLMetric> metrics() {
    return counters().byName();
  }

  @Override
  public List<Attribute> output() {
    return output.toList();
  }

  @Override
  public AttributeSet producedAttributes() {
    return outputSet();
  }

  @Override
  public List<SparkPlan> children() {
    return Seqs.of(java.util.List.of(probe));
  }

  @SuppressWarnings("MissingOverride") // Scala 2.12 declares this form, and 2.13 the next.
  public SparkPlan withNewChildrenInternal(scala.collection.IndexedSeq<SparkPlan> children) {
    return new CairnLookupJoinExec(
        children.head(), lookup, output, keys, condition, matched, unmatched);
  }

  @SuppressWarnings("MissingOverride")
  public SparkPlan withNewChildrenInternal(
      scala.collection.immutable.IndexedSeq<SparkPlan> children) {
    return withNewChildrenInternal((scala.collection.IndexedSeq<SparkPlan>) children);
  }

  @Override
  public Iterator<Object> stringArgs() {
    return Seqs.<Object>of(java.util.List.of(String.valueOf(lookup))).iterator();
  }

  private Object[] arguments() {
    return new Object[] {probe, lookup, output, keys, condition, matched, unmatched};
  }

  @Override
  public Object productElement(int position) {
    return arguments()[position];
  }

  @Override
  public int productArity() {
    return arguments().length;
  }

  @Override
  public boolean canEqual(Object other) {
    return other instanceof CairnLookupJoinExec;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof CairnLookupJoinExec that
        && Arrays.equals(arguments(), that.arguments());
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(arguments());
  }
}
