package io.cairn.schema;

import io.cairn.cell.ByteString;
import java.util.List;

/**
 * A filter on typed rows, in SQL's three-valued logic. Columns are positions in a schema. A value
 * has the class that {@link ColumnVector#getObject} returns for its column, except that a string
 * may also be a {@link ByteString}. As in Spark, -0.0 equals 0.0, and NaN equals itself and is
 * greater than every other number.
 */
public sealed interface Condition {
  /** Conditions that look at no column. */
  enum Constant implements Condition {
    TRUE,
    FALSE,
    NULL,
    /** Stands for any condition that cannot be expressed here. */
    OPAQUE
  }

  enum Operator {
    LESS,
    AT_MOST,
    GREATER,
    AT_LEAST
  }

  record And(List<Condition> terms) implements Condition {}

  record Or(List<Condition> terms) implements Condition {}

  record Not(Condition term) implements Condition {}

  record In(int column, List<?> values) implements Condition {}

  record Comparison(int column, Operator operator, Object value) implements Condition {}

  record StartsWith(int column, ByteString prefix) implements Condition {}

  record IsNull(int column) implements Condition {}
}
