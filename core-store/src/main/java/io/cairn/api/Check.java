package io.cairn.api;

import java.util.function.Predicate;

/** What a row must be like for a change to go ahead: a test of what a get returns. */
public record Check(Get get, Predicate<Row> test) {
  /** The column has no value or, as in HBase, an empty one. */
  public static Check absent(byte[] row, String family, byte[] qualifier) {
    return new Check(
        new Get(row).column(family, qualifier),
        found -> found.cells().stream().allMatch(cell -> cell.value().isEmpty()));
  }

  /** The column has a value, and the newest one matches. */
  public static Check value(byte[] row, String family, byte[] qualifier, Match value) {
    return new Check(
        new Get(row).column(family, qualifier),
        found -> found.cells().stream().anyMatch(cell -> value.test(cell.value().view())));
  }

  /** The get, with its columns and filters, finds something. */
  public static Check finds(Get get) {
    return new Check(get, found -> !found.isEmpty());
  }
}
