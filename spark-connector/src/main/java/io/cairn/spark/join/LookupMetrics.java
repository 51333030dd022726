package io.cairn.spark.join;

import io.cairn.spark.read.ScanMetric;
import java.io.Serializable;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.connector.metric.CustomMetric;
import org.apache.spark.sql.connector.metric.CustomTaskMetric;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.execution.metric.SQLMetrics;
import scala.Tuple2;
import scala.collection.immutable.Map;
import scala.collection.immutable.Map$;

/** What the Spark UI shows of a lookup join. */
final class LookupMetrics implements Serializable {
  private static final long serialVersionUID = 1L;

  final SQLMetric probeRows;
  final SQLMetric keys;
  final SQLMetric outputRows;
  private Map<String, SQLMetric> byName = Map$.MODULE$.empty();

  LookupMetrics(SparkContext spark) {
    probeRows = add("probeRows", SQLMetrics.createMetric(spark, "rows shuffled"));
    keys = add("keys", SQLMetrics.createMetric(spark, "keys looked up"));
    outputRows = add("numOutputRows", SQLMetrics.createMetric(spark, "number of output rows"));
    for (CustomMetric metric : ScanMetric.ofLookups()) {
      add(metric.name(), SQLMetrics.createV2CustomMetric(spark, metric));
    }
  }

  @SuppressWarnings("unchecked") // Java sees a raw type in what Scala 2.13 returns.
  private SQLMetric add(String name, SQLMetric metric) {
    byName = byName.$plus(new Tuple2<>(name, metric));
    return metric;
  }

  Map<String, SQLMetric> byName() {
    return byName;
  }

  void addAll(CustomTaskMetric[] counts) {
    for (CustomTaskMetric count : counts) {
      if (byName.contains(count.name())) {
        byName.apply(count.name()).add(count.value());
      }
    }
  }
}
