package io.cairn.schema;

import io.cairn.cell.ByteString;
import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A filter on typed rows, in SQL's three-valued logic. Columns are positions in a schema. A value
 * has the class that {@link ColumnVector#getObject} returns for its column, except that a string
 * may also be a {@link ByteString}. As in Spark, -0.0 equals 0.0, and NaN equals itself and is
 * greater than every other number.
 */
public sealed interface Condition extends Serializable {
  /** The conditions that this one combines. */
  default List<Condition> terms() {
    return List.of();
  }

  /** The columns that are tested, some perhaps more than once. */
  default IntStream columns() {
    return terms().stream().flatMapToInt(Condition::columns);
  }

  /** Whether this can be true, or else false, of a row that is NULL outside its key. */
  boolean mayBeOfBareKey(boolean truth, Schema schema);

  /** Conditions that look at no column. */
  enum Constant implements Condition {
    TRUE,
    FALSE,
    NULL,
    /** Stands for any condition that cannot be expressed here. */
    OPAQUE;

    boolean mayBe(boolean truth) {
      return this == OPAQUE || this == (truth ? TRUE : FALSE);
    }

    @Override
    public boolean mayBeOfBareKey(boolean truth, Schema schema) {
      return mayBe(truth);
    }
  }

  record And(@Override List<Condition> terms) implements Condition {
    @Override
    public boolean mayBeOfBareKey(boolean truth, Schema schema) {
      return truth
          ? terms.stream().allMatch(term -> term.mayBeOfBareKey(true, schema))
          : terms.stream().anyMatch(term -> term.mayBeOfBareKey(false, schema));
    }
  }

  record Or(@Override List<Condition> terms) implements Condition {
    @Override
    public boolean mayBeOfBareKey(boolean truth, Schema schema) {
      return truth
          ? terms.stream().anyMatch(term -> term.mayBeOfBareKey(true, schema))
          : terms.stream().allMatch(term -> term.mayBeOfBareKey(false, schema));
    }
  }

  record Not(Condition term) implements Condition {
    @Override
    public List<Condition> terms() {
      return List.of(term);
    }

    @Override
    public boolean mayBeOfBareKey(boolean truth, Schema schema) {
      return term.mayBeOfBareKey(!truth, schema);
    }
  }

  /** A test of one column that is not nested. Except for {@link IsNull}, NULL makes it NULL. */
  sealed interface OfColumn extends Condition {
    int column();

    @Override
    default IntStream columns() {
      return IntStream.of(column());
    }

    @Override
    default boolean mayBeOfBareKey(boolean truth, Schema schema) {
      return schema.column(column()).isKey() || (truth && this instanceof IsNull);
    }
  }

  enum Operator {
    LESS,
    AT_MOST,
    GREATER,
    AT_LEAST
  }

  record In(int column, List<?> values) implements OfColumn {}

  record Comparison(int column, Operator operator, Object value) implements OfColumn {}

  record StartsWith(int column, ByteString prefix) implements OfColumn {}

  record EndsWith(int column, ByteString suffix) implements OfColumn {}

  record Contains(int column, ByteString part) implements OfColumn {}

  record IsNull(int column) implements OfColumn {}
}
