package io.cairn.spark.read;

import io.cairn.schema.KeyOrder;
import io.cairn.schema.SortColumn;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;

/** A task may stop when it has given this many rows from the start of its keys, or from the end. */
public record RowLimit(long rows, boolean fromEnd) implements Serializable {
  public static final RowLimit NONE = new RowLimit(Long.MAX_VALUE, false);

  /** One task reads this many rows sooner than several can be planned and started. */
  private static final long FEW = 100_000;

  /** The limit that yields the top rows in some order, if that is the key's or its reverse. */
  static Optional<RowLimit> ofTop(long rows, List<SortColumn> wanted, KeyOrder stored) {
    boolean forward = stored.satisfies(wanted);
    return forward || stored.reversed().satisfies(wanted)
        ? Optional.of(new RowLimit(rows, !forward))
        : Optional.empty();
  }

  boolean isFew() {
    return rows <= FEW;
  }

  @Override
  public String toString() {
    return (fromEnd ? "last " : "first ") + rows;
  }
}
