package io.cairn.write;

import io.cairn.error.Names;
import io.cairn.error.UsageException;
import io.cairn.schema.BadValueException;
import io.cairn.schema.ColumnType;
import io.cairn.schema.ColumnVector;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/** A column that gives each row's cells their timestamp. */
public final class TimestampColumn {
  private static final Set<ColumnType> TYPES =
      Set.of(ColumnType.BIGINT, ColumnType.INT, ColumnType.TIMESTAMP, ColumnType.DATE);

  private TimestampColumn() {}

  public static void check(String name, ColumnType type) {
    if (!TYPES.contains(type)) {
      throw new UsageException(
          "column %s is %s, but a cell's timestamp comes from a timestamp, a date or milliseconds"
              .formatted(Names.quote(name), type));
    }
  }

  /**
   * A value in epoch milliseconds.
   *
   * @throws BadValueException if it is NULL
   */
  public static long millis(ColumnVector values, int row) {
    if (values.isNull(row)) {
      throw new BadValueException("the timestamp column has no value");
    }
    return switch (values.type().kind()) {
      case TIMESTAMP -> Math.floorDiv(values.getLong(row), 1000);
      case DATE -> TimeUnit.DAYS.toMillis(values.getLong(row));
      default -> values.getLong(row);
    };
  }
}
