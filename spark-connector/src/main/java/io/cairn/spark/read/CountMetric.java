package io.cairn.spark.read;

import java.util.Locale;
import java.util.stream.LongStream;
import org.apache.spark.sql.connector.metric.CustomMetric;

/** A metric that adds up the numbers of all tasks. */
public record CountMetric(String name, String description) implements CustomMetric {
  /** Spark makes one in this way, only to add up values. */
  public CountMetric() {
    this("", "");
  }

  @Override
  public String aggregateTaskMetrics(long[] values) {
    return String.format(Locale.ROOT, "%,d", LongStream.of(values).sum());
  }
}
