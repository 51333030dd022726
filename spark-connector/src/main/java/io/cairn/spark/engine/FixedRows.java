package io.cairn.spark.engine;

import java.time.Instant;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.connector.read.LocalScan;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Rows that the driver has at hand, as a scan. */
public record FixedRows(StructType readSchema, List<InternalRow> content) implements LocalScan {

  /** A row of strings, numbers, booleans and instants. */
  public static InternalRow row(@Nullable Object... values) {
    return new GenericInternalRow(Stream.of(values).map(FixedRows::internal).toArray());
  }

  private static @Nullable Object internal(@Nullable Object value) {
    if (value instanceof Instant time) {
      return TimeUnit.MILLISECONDS.toMicros(time.toEpochMilli());
    }
    return value instanceof String text ? UTF8String.fromString(text) : value;
  }

  @Override
  public InternalRow[] rows() {
    return content.toArray(InternalRow[]::new);
  }

  @Override
  public String description() {
    return content.size() + " rows";
  }
}
