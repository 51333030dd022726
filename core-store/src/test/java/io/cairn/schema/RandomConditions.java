package io.cairn.schema;

import io.cairn.cell.ByteString;
import io.cairn.schema.Condition.Constant;
import io.cairn.schema.Condition.Operator;
import java.util.List;
import java.util.stream.Stream;

/** Random filters, which seldom test the last column. */
public final class RandomConditions {
  private RandomConditions() {}

  public static Condition of(Schema schema, RandomRows random, int depth) {
    if (depth == 0) {
      return test(schema, random, random.below(schema.size() - (random.below(4) == 0 ? 0 : 1)));
    }
    List<Condition> terms =
        Stream.generate(() -> of(schema, random, random.below(depth)))
            .limit(2 + random.below(2))
            .toList();
    return switch (random.below(5)) {
      case 0 -> new Condition.Not(of(schema, random, depth - 1));
      case 1, 2 -> new Condition.Or(terms);
      default -> new Condition.And(terms);
    };
  }

  static Condition test(Schema schema, RandomRows random, int column) {
    ColumnType type = schema.column(column).type();
    int kind = random.below(12);
    if (kind == 0) {
      return random.below(2) == 0
          ? new Condition.IsNull(column)
          : random.oneOf(List.of(Constant.values()));
    }
    if (kind < 3 && type.width() == 0) {
      return new Condition.StartsWith(column, bytes(random.value(type)));
    }
    if (kind < 7) {
      return new Condition.In(
          column, Stream.generate(() -> random.value(type)).limit(1 + random.below(5)).toList());
    }
    return new Condition.Comparison(
        column, random.oneOf(List.of(Operator.values())), random.value(type));
  }

  static ByteString bytes(Object value) {
    return value instanceof String text ? ByteString.utf8(text) : (ByteString) value;
  }
}
