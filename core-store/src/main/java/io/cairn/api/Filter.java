package io.cairn.api;

import io.cairn.cell.ByteString;
import io.cairn.cell.Cell;
import io.cairn.error.UsageException;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;

/**
 * Chooses among the rows and cells that a read finds. As in HBase, a filter sees all the versions
 * that a family keeps, and the number of versions asked for counts among those that pass. Filters
 * hold no state, and may be used again.
 */
public sealed interface Filter {
  /** Rows whose key matches. */
  static Filter row(Match key) {
    return new OfRow(key);
  }

  /** Rows whose key begins with these bytes. */
  static Filter prefix(byte[] prefix) {
    return row(Match.prefix(Compare.EQUAL, prefix));
  }

  /** Cells whose family matches. */
  static Filter family(Match name) {
    return new OfCell(cell -> name.test(cell.family()));
  }

  /** Cells whose qualifier matches. */
  static Filter qualifier(Match name) {
    return new OfCell(cell -> name.test(cell.qualifier()));
  }

  /** Cells whose value matches. */
  static Filter value(Match value) {
    return new OfCell(cell -> value.test(cell.value()));
  }

  /** Cells that have one of these timestamps. */
  static Filter timestamps(long... timestamps) {
    long[] sorted = Arrays.stream(timestamps).sorted().toArray();
    return new OfCell(cell -> Arrays.binarySearch(sorted, cell.timestamp()) >= 0);
  }

  /**
   * Whole rows in which the newest value of a column matches, or that lack the column. The read
   * need not ask for that column.
   */
  static ColumnValue columnValue(String family, byte[] qualifier, Match value) {
    return new ColumnValue(family, Mutation.copy(qualifier), value, true, true);
  }

  /** The first so many rows that the scan returns. */
  static Filter page(long rows) {
    if (rows < 0) {
      throw new UsageException("a page cannot have " + rows + " rows");
    }
    return new Page(rows);
  }

  /** All cells, with empty values. */
  static Filter keyOnly() {
    return new KeyOnly(false);
  }

  /** All cells, each with the four bytes of its value's length in place of the value. */
  static Filter valueLengths() {
    return new KeyOnly(true);
  }

  /** The newest cell of so many of a row's columns, after passing over the first {@code offset}. */
  static Filter columns(int offset, int limit) {
    if (offset < 0 || limit < 0) {
      throw new UsageException("a page cannot have " + limit + " columns from column " + offset);
    }
    return new Columns(offset, limit);
  }

  /**
   * Of the versions that are asked for, those with the timestamp of a cell of their row that passes
   * another filter.
   */
  static Filter sameTimestampAs(Filter reference) {
    return new SameTimestamp(reference);
  }

  /** Whole rows of which every cell passes another filter: HBase's SKIP. */
  static Filter everyCell(Filter test) {
    return new EveryCell(test);
  }

  /** All cells up to the first that fails another filter, where the scan ends: HBase's WHILE. */
  static Filter whilePassing(Filter test) {
    return new While(test);
  }

  /** The first cell of each row. */
  static Filter firstKeyOnly() {
    return new FirstKeyOnly();
  }

  /** What passes each filter in turn. */
  static Filter all(List<? extends Filter> filters) {
    return new All(List.copyOf(filters));
  }

  /** What passes any of the filters. */
  static Filter any(List<? extends Filter> filters) {
    return new Any(List.copyOf(filters));
  }

  /** What passes this filter and then the other. */
  default Filter and(Filter other) {
    return all(List.of(this, other));
  }

  /** What passes either. */
  default Filter or(Filter other) {
    return any(List.of(this, other));
  }

  /**
   * See {@link #row}.
   *
   * @hidden
   */
  record OfRow(Match key) implements Filter {}

  /**
   * Cells that pass a test, which may keep nothing of them.
   *
   * @hidden
   */
  record OfCell(Predicate<Cell> test) implements Filter {}

  /** See {@link #columnValue}. */
  record ColumnValue(
      String family, ByteString qualifier, Match value, boolean passesIfMissing, boolean newestOnly)
      implements Filter {
    /** Drops the rows that lack the column. */
    public ColumnValue required() {
      return new ColumnValue(family, qualifier, value, false, newestOnly);
    }

    /** Lets a row pass if any version of the column matches. */
    public ColumnValue anyVersion() {
      return new ColumnValue(family, qualifier, value, passesIfMissing, false);
    }
  }

  /**
   * See {@link #page}.
   *
   * @hidden
   */
  record Page(long rows) implements Filter {}

  /**
   * See {@link #keyOnly} and {@link #valueLengths}.
   *
   * @hidden
   */
  record KeyOnly(boolean lengths) implements Filter {}

  /**
   * See {@link #columns}.
   *
   * @hidden
   */
  record Columns(int offset, int limit) implements Filter {}

  /**
   * See {@link #sameTimestampAs}.
   *
   * @hidden
   */
  record SameTimestamp(Filter reference) implements Filter {}

  /**
   * See {@link #everyCell}.
   *
   * @hidden
   */
  record EveryCell(Filter test) implements Filter {}

  /**
   * See {@link #whilePassing}.
   *
   * @hidden
   */
  record While(Filter test) implements Filter {}

  /**
   * See {@link #firstKeyOnly}.
   *
   * @hidden
   */
  record FirstKeyOnly() implements Filter {}

  /**
   * See {@link #all}.
   *
   * @hidden
   */
  record All(List<Filter> filters) implements Filter {}

  /**
   * See {@link #any}.
   *
   * @hidden
   */
  record Any(List<Filter> filters) implements Filter {}
}
