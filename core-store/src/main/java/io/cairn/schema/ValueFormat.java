package io.cairn.schema;

/** How a typed value is laid out in a cell. */
public enum ValueFormat {
  /** As HBase's {@code Bytes.toBytes}; a date is an int of days, a timestamp a long of µs. */
  CAIRN,
  /** As {@code Bytes.toBytes}; dates and timestamps are a long of milliseconds. */
  HBASE_SPARK,
  /** As UTF-8 text, the way ImportTsv leaves it. */
  TEXT
}
