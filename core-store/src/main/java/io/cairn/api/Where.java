package io.cairn.api;

import io.cairn.cell.ByteString;
import io.cairn.schema.Column;
import io.cairn.schema.Condition;
import io.cairn.schema.JavaValues;
import io.cairn.schema.Schema;
import java.util.Collection;
import java.util.List;

/** A condition on typed rows, by the names of their columns. As in SQL, NULL passes no test. */
@FunctionalInterface
public interface Where {
  Where ALWAYS = schema -> Condition.Constant.TRUE;

  Condition bind(Schema schema);

  static Where equal(String column, Object value) {
    return in(column, List.of(value));
  }

  static Where in(String column, Collection<?> values) {
    List<?> given = List.copyOf(values);
    return schema -> {
      int position = schema.indexOf(column);
      Column named = schema.column(position);
      return new Condition.In(
          position, given.stream().map(value -> JavaValues.forCondition(named, value)).toList());
    };
  }

  static Where less(String column, Object value) {
    return compare(column, Condition.Operator.LESS, value);
  }

  static Where atMost(String column, Object value) {
    return compare(column, Condition.Operator.AT_MOST, value);
  }

  static Where atLeast(String column, Object value) {
    return compare(column, Condition.Operator.AT_LEAST, value);
  }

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

  static Where startsWith(String column, String prefix) {
    return schema -> {
      int position = schema.indexOf(column);
      String text = (String) JavaValues.forCondition(schema.column(position), prefix);
      return new Condition.StartsWith(position, ByteString.utf8(text));
    };
  }

  static Where isNull(String column) {
    return schema -> new Condition.IsNull(schema.indexOf(column));
  }

  default Where and(Where other) {
    return schema -> new Condition.And(List.of(bind(schema), other.bind(schema)));
  }

  default Where or(Where other) {
    return schema -> new Condition.Or(List.of(bind(schema), other.bind(schema)));
  }

  default Where negate() {
    return schema -> new Condition.Not(bind(schema));
  }
}
