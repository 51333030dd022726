package io.cairn.schema;

import io.cairn.error.Names;
import io.cairn.error.UsageException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Reads a table's key.
 *
 * <pre>
 * key     part, ...
 * part    column [asc | desc] | reverse(column) | bucket(n, input, ...) | hash(input, ...)
 * input   column | year(column) | month(column) | day(column) | hour(column)
 * </pre>
 */
final class KeySyntax {
  private enum Function {
    BUCKET,
    HASH,
    REVERSE
  }

  private final Tokens tokens;
  private final List<Column> columns;
  private final Set<Integer> held = new HashSet<>();
  private final List<Integer> hashed = new ArrayList<>();

  private KeySyntax(String text, List<Column> columns) {
    this.tokens = new Tokens("key", text);
    this.columns = columns;
  }

  static RowKey parse(String text, List<Column> columns) {
    return new KeySyntax(text, columns).key();
  }

  private RowKey key() {
    List<KeyPart> parts = new ArrayList<>();
    do {
      parts.add(part());
    } while (tokens.accept(','));
    tokens.expectEnd();
    for (int column : hashed) {
      if (!held.contains(column)) {
        throw new UsageException(
            "column %s is hashed, so it must also be a part of the key".formatted(name(column)));
      }
    }
    return new RowKey(parts);
  }

  private KeyPart part() {
    String name = tokens.name("a column name");
    if (!tokens.accept('(')) {
      int column = hold(name);
      boolean descending = !tokens.accept("asc") && tokens.accept("desc");
      return OrderedPart.of(column, type(column), descending, tokens.atEnd());
    }
    return switch (Names.parse(Function.class, "key function", name)) {
      case BUCKET -> hash(bucketCount());
      case HASH -> hash(HashPart.WHOLE_HASH);
      case REVERSE -> reverse();
    };
  }

  private KeyPart reverse() {
    int column = hold(tokens.name("a column name"));
    tokens.expect(')');
    if (!ReversedPart.supports(type(column))) {
      throw wrongType("reverse", column);
    }
    return ReversedPart.of(column, type(column), tokens.atEnd());
  }

  private int bucketCount() {
    int count = tokens.number();
    if (count < 1 || count > HashPart.MOST_BUCKETS) {
      throw new UsageException(
          "a key can have 1 to " + HashPart.MOST_BUCKETS + " buckets, not " + count);
    }
    tokens.expect(',');
    return count;
  }

  private KeyPart hash(long buckets) {
    List<HashPart.Input> inputs = new ArrayList<>();
    do {
      inputs.add(input());
    } while (tokens.accept(','));
    tokens.expect(')');
    return new HashPart(buckets, inputs);
  }

  private HashPart.Input input() {
    String name = tokens.name("a column name");
    TimeGrain grain = tokens.accept('(') ? Names.parse(TimeGrain.class, "period", name) : null;
    int column = flatColumn(grain == null ? name : tokens.name("a column name"));
    if (grain != null) {
      tokens.expect(')');
      if (!grain.supports(type(column))) {
        throw wrongType(name, column);
      }
    }
    hashed.add(column);
    return new HashPart.Input(OrderedPart.of(column, type(column), false, false), grain);
  }

  private int hold(String name) {
    int column = flatColumn(name);
    if (!held.add(column)) {
      throw new UsageException("the key names column " + Names.quote(name) + " twice");
    }
    return column;
  }

  private int flatColumn(String name) {
    int column = Schema.indexOf(columns, name);
    if (type(column).isNested()) {
      throw new UsageException(
          "column %s cannot be a part of the key: its type is %s"
              .formatted(name(column), type(column)));
    }
    return column;
  }

  private UsageException wrongType(String function, int column) {
    return new UsageException(
        "%s() cannot take column %s, whose type is %s"
            .formatted(function, name(column), type(column)));
  }

  private ColumnType type(int column) {
    return columns.get(column).type();
  }

  private String name(int column) {
    return Names.quote(columns.get(column).name());
  }
}
