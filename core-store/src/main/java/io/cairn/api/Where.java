package io.cairn.api;

import io.cairn.cell.ByteString;
import io.cairn.schema.Column;
import io.cairn.schema.Condition;
import io.cairn.schema.JavaValues;
import io.cairn.schema.Schema;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;

/** A condition on typed rows, by the names of their columns. As in SQL, NULL passes no test. */
@FunctionalInterface
public interface Where {
  /** Passes every row. */
  Where ALWAYS = schema -> Condition.Constant.TRUE;

  /**
   * @hidden
   */
  Condition bind(Schema schema);

  /** The column has this value. */
  static Where equal(String column, Object value) {
    return in(column, Collections.singletonList(value));
  }

  /** The column has one of these values. */
  static Where in(String column, Collection<?> values) {
    List<?> given = new ArrayList<>(values);
    return schema -> {
      int position = schema.indexOf(column);
      Column named = schema.column(position);
      return new Condition.In(
          position, given.stream().map(value -> JavaValues.forCondition(named, value)).toList());
    };
  }

  /** The column's value is less than this one. */
  static Where less(String column, Object value) {
    return compare(column, Condition.Operator.LESS, value);
  }

  /** The column's value is not greater than this one. */
  static Where atMost(String column, Object value) {
    return compare(column, Condition.Operator.AT_MOST, value);
  }

  /** The column's value is not less than this one. */
  static Where atLeast(String column, Object value) {
    return compare(column, Condition.Operator.AT_LEAST, value);
  }

  /** The column's value is greater than this one. */
  static Where greater(String column, Object value) {
    return compare(column, Condition.Operator.GREATER, value);
  }

  private static Where compare(String column, Condition.Operator operator, Object value) {
    return schema -> {
      int position = schema.indexOf(column);
      return new Condition.Comparison(
          position, operator, JavaValues.forCondition(schema.column(position), value));
    };
  }

  /** The text of a string column begins with this prefix. */
  static Where startsWith(String column, String prefix) {
    return schema -> {
      int position = schema.indexOf(column);
      String text = (String) JavaValues.forCondition(schema.column(position), prefix);
      return new Condition.StartsWith(position, ByteString.utf8(text));
    };
  }

  /** The column is NULL. */
  static Where isNull(String column) {
    return schema -> new Condition.IsNull(schema.indexOf(column));
  }

  /** Both conditions hold. */
  default Where and(Where other) {
    return schema -> new Condition.And(List.of(bind(schema), other.bind(schema)));
  }

  /** Either condition holds. */
  default Where or(Where other) {
    return schema -> new Condition.Or(List.of(bind(schema), other.bind(schema)));
  }

  /** SQL's NOT: a row that fails for its NULL fails this too. */
  default Where negate() {
    return schema -> new Condition.Not(bind(schema));
  }
}
