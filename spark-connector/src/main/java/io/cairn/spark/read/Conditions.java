package io.cairn.spark.read;

import io.cairn.cell.ByteString;
import io.cairn.schema.ColumnType;
import io.cairn.schema.Condition;
import io.cairn.schema.Condition.Constant;
import io.cairn.schema.Condition.Operator;
import io.cairn.schema.Schema;
import io.cairn.spark.engine.SparkTypes;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.apache.spark.sql.connector.expressions.Cast;
import org.apache.spark.sql.connector.expressions.Expression;
import org.apache.spark.sql.connector.expressions.Literal;
import org.apache.spark.sql.connector.expressions.NamedReference;
import org.apache.spark.sql.connector.expressions.filter.Predicate;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/**
 * Translates one of Spark's predicates. Only tests of a column against constants of its very type
 * come across: another type, scale or collation would compare differently.
 */
final class Conditions {
  /** A column, and the type as which Spark compares it. */
  private record Operand(int column, ColumnType type, DataType comparedAs) {}

  private final Schema schema;
  private boolean complete = true;

  Conditions(Schema schema) {
    this.schema = schema;
  }

  /** The position of the column that an expression names, or else -1. */
  static int columnOf(Schema schema, Expression expression) {
    return expression instanceof NamedReference reference && reference.fieldNames().length == 1
        ? Schema.find(schema.columns(), reference.fieldNames()[0])
        : -1;
  }

  /** Whether nothing was left opaque. */
  boolean isComplete() {
    return complete;
  }

  Condition translate(Expression expression) {
    if (!(expression instanceof Predicate predicate)) {
      return opaque();
    }
    Expression[] children = predicate.children();
    return switch (predicate.name()) {
      case "AND" -> new Condition.And(terms(predicate));
      case "OR" -> new Condition.Or(terms(predicate));
      case "NOT" -> new Condition.Not(translate(children[0]));
      case "ALWAYS_TRUE" -> Constant.TRUE;
      case "ALWAYS_FALSE" -> Constant.FALSE;
      default -> test(predicate.name(), List.of(children));
    };
  }

  /** Flattens a chain of ANDs or of ORs, which generated queries make too long to recurse into. */
  private List<Condition> terms(Predicate chain) {
    List<Condition> terms = new ArrayList<>();
    Deque<Expression> pending = new ArrayDeque<>(List.of(chain.children()));
    while (!pending.isEmpty()) {
      Expression next = pending.remove();
      if (next instanceof Predicate link && link.name().equals(chain.name())) {
        pending.addAll(List.of(link.children()));
      } else {
        terms.add(translate(next));
      }
    }
    return terms;
  }

  private Condition test(String name, List<Expression> children) {
    if (children.size() == 2 && children.get(0) instanceof Literal && !name.equals("IN")) {
      return test(mirrored(name), children.get(1), children.subList(0, 1));
    }
    return children.isEmpty()
        ? opaque()
        : test(name, children.get(0), children.subList(1, children.size()));
  }

  /** The operator that gives the same result when its operands change places, if there is one. */
  private static String mirrored(String name) {
    return switch (name) {
      case "=", "<>", "<=>" -> name;
      case "<" -> ">";
      case "<=" -> ">=";
      case ">" -> "<";
      case ">=" -> "<=";
      default -> "";
    };
  }

  private Condition test(String name, Expression subject, List<Expression> arguments) {
    Operand tested = operand(subject);
    if (tested == null) {
      return opaque();
    }
    List<Object> values = new ArrayList<>();
    for (Expression argument : arguments) {
      if (!(argument instanceof Literal<?> literal)
          || !literal.dataType().equals(tested.comparedAs())) {
        return opaque();
      }
      if (literal.value() != null) {
        values.add(value(tested.type(), literal.value()));
      }
    }
    boolean hasNull = values.size() < arguments.size();
    if (hasNull && !name.equals("IN")) {
      return opaque();
    }
    Condition condition = test(name, tested.column(), values);
    return hasNull ? new Condition.Or(List.of(condition, Constant.NULL)) : condition;
  }

  private Condition test(String name, int column, List<Object> values) {
    return switch (name) {
      case "=", "IN" -> new Condition.In(column, values);
      case "<=>" ->
          new Condition.And(
              List.of(test("IS_NOT_NULL", column, List.of()), new Condition.In(column, values)));
      case "<>" -> new Condition.Not(new Condition.In(column, values));
      case "<" -> new Condition.Comparison(column, Operator.LESS, values.get(0));
      case "<=" -> new Condition.Comparison(column, Operator.AT_MOST, values.get(0));
      case ">" -> new Condition.Comparison(column, Operator.GREATER, values.get(0));
      case ">=" -> new Condition.Comparison(column, Operator.AT_LEAST, values.get(0));
      case "STARTS_WITH" -> new Condition.StartsWith(column, (ByteString) values.get(0));
      case "ENDS_WITH" -> new Condition.EndsWith(column, (ByteString) values.get(0));
      case "CONTAINS" -> new Condition.Contains(column, (ByteString) values.get(0));
      case "IS_NULL" -> new Condition.IsNull(column);
      case "IS_NOT_NULL" -> new Condition.Not(new Condition.IsNull(column));
      default -> opaque();
    };
  }

  private @Nullable Operand operand(Expression expression) {
    // A binary that is cast to a string keeps its bytes and their order, as in row LIKE 'a%'.
    if (expression instanceof Cast cast && cast.dataType().equals(DataTypes.StringType)) {
      Operand binary = operand(cast.expression());
      return binary != null && binary.type().equals(ColumnType.BINARY)
          ? new Operand(binary.column(), binary.type(), DataTypes.StringType)
          : null;
    }
    int column = columnOf(schema, expression);
    ColumnType type = column < 0 ? null : schema.column(column).type();
    return type == null || type.isNested() ? null : new Operand(column, type, SparkTypes.of(type));
  }

  /** Literals hold Spark's internal forms. */
  private static Object value(ColumnType type, Object literal) {
    return switch (type.kind()) {
      case STRING, BINARY ->
          ByteString.wrap(literal instanceof UTF8String text ? text.getBytes() : (byte[]) literal);
      case DECIMAL -> ((Decimal) literal).toJavaBigDecimal();
      case DATE -> LocalDate.ofEpochDay((Integer) literal);
      case TIMESTAMP -> Instant.EPOCH.plus((Long) literal, ChronoUnit.MICROS);
      default -> literal;
    };
  }

  private Condition opaque() {
    complete = false;
    return Constant.OPAQUE;
  }
}
