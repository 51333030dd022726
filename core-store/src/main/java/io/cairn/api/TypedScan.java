package io.cairn.api;

import java.util.List;

/**
 * Reads typed rows in key order. A condition on the key reads only its ranges, and one on an
 * indexed column only the rows that the index finds. Immutable.
 *
 * @param columns empty for all
 */
public record TypedScan(Where where, List<String> columns, boolean isReversed, long limit) {
  /** Every column of every row. */
  public static final TypedScan ALL = where(Where.ALWAYS);

  public TypedScan {
    columns = List.copyOf(columns);
    limit = Scan.checkedLimit(limit);
  }

  /** Every column of the rows that pass a condition. */
  public static TypedScan where(Where where) {
    return new TypedScan(where, List.of(), false, Long.MAX_VALUE);
  }

  /** Only these columns, in this order. */
  public TypedScan select(String... names) {
    return new TypedScan(where, List.of(names), isReversed, limit);
  }

  /** From the greatest key down. */
  public TypedScan reversed() {
    return new TypedScan(where, columns, true, limit);
  }

  /** At most so many rows. */
  public TypedScan limit(long rows) {
    return new TypedScan(where, columns, isReversed, rows);
  }
}
