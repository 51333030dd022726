package io.cairn.spark.read;

import java.util.stream.LongStream;
import org.apache.spark.sql.connector.metric.CustomMetric;
import org.apache.spark.util.Utils;

/** A metric that adds up the bytes of all tasks. */
public record SizeMetric(String name, String description) implements CustomMetric {
  /** Spark makes one in this way, only to add up values. */
  public SizeMetric() {
    this("", "");
  }

  @Override
  public String aggregateTaskMetrics(long[] values) {
    return Utils.bytesToString(LongStream.of(values).sum());
  }
}
