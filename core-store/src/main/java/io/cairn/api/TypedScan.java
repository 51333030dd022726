package io.cairn.api;

import io.cairn.error.UsageException;
import java.util.List;

/**
 * Reads typed rows in key order. A condition on the key reads only its ranges, and one on an
 * indexed column only the rows that the index finds. Immutable.
 *
 * @param columns empty for all
 */
public record TypedScan(Where where, List<String> columns, boolean isReversed, long limit) {
  public static final TypedScan ALL = where(Where.ALWAYS);

  public TypedScan {
    columns = List.copyOf(columns);
    if (limit < 0) {
      throw new UsageException("a limit cannot be negative, but is " + limit);
    }
  }

  public static TypedScan where(Where where) {
    return new TypedScan(where, List.of(), false, Long.MAX_VALUE);
  }

  public TypedScan select(String... names) {
    return new TypedScan(where, List.of(names), isReversed, limit);
  }

  public TypedScan reversed() {
    return new TypedScan(where, columns, true, limit);
  }

  public TypedScan limit(long rows) {
    return new TypedScan(where, columns, isReversed, rows);
  }
}
