package io.cairn.store;

import io.cairn.api.Filter;
import io.cairn.cell.ByteString;
import io.cairn.cell.Cell;
import io.cairn.cell.FlatCursor;
import io.cairn.cell.FlatRow;
import io.cairn.cell.FlatRowBuilder;
import io.cairn.cell.KeyRanges;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A filter at work in one read. Cells are known by their positions in their row. */
final class RowFilter {
  private final Filter filter;
  private final FlatCursor cells = new FlatCursor();
  private long passedRows;

  /** The cells that have passed, and those of them that have lost their values. */
  private record Passed(BitSet cells, BitSet bare) {
    static final Passed NONE = new Passed(new BitSet(), new BitSet());
  }

  RowFilter(Filter filter) {
    this.filter = filter;
  }

  /** The columns that are tested whether or not they are returned. */
  Map<String, Set<ByteString>> columns() {
    Map<String, Set<ByteString>> columns = new HashMap<>();
    addColumns(filter, columns);
    return columns;
  }

  private static void addColumns(Filter filter, Map<String, Set<ByteString>> columns) {
    if (filter instanceof Filter.ColumnValue test) {
      columns.computeIfAbsent(test.family(), it -> new HashSet<>()).add(test.qualifier());
    }
    termsOf(filter).forEach(term -> addColumns(term, columns));
  }

  private static List<Filter> termsOf(Filter filter) {
    return filter instanceof Filter.All all
        ? all.filters()
        : filter instanceof Filter.Any any ? any.filters() : List.of();
  }

  KeyRanges keys() {
    return keys(filter);
  }

  private static KeyRanges keys(Filter filter) {
    if (filter instanceof Filter.OfRow row) {
      return row.key().keys();
    }
    Stream<KeyRanges> terms = termsOf(filter).stream().map(RowFilter::keys);
    return filter instanceof Filter.Any
        ? new KeyRanges(terms.flatMap(term -> term.ranges().stream()).toList())
        : terms.reduce(KeyRanges.ALL, KeyRanges::intersect);
  }

  boolean isExhausted() {
    return isExhausted(filter);
  }

  private boolean isExhausted(Filter filter) {
    if (filter instanceof Filter.Page page) {
      return passedRows >= page.rows();
    }
    boolean all = filter instanceof Filter.Any;
    for (Filter term : termsOf(filter)) {
      if (isExhausted(term) != all) {
        return !all;
      }
    }
    return all;
  }

  /** The cells that are asked for and pass, up to a number of versions in each column. */
  @Nullable FlatRow apply(FlatRow row, Predicate<Cell> asked, int versions) {
    Passed passed = pass(filter, row, new Passed(matching(row, asked), new BitSet()));
    if (passed.cells().isEmpty()) {
      return null;
    }
    passedRows++;
    FlatRowBuilder kept = new FlatRowBuilder(row.size()).start(row.key(), row.stamp());
    Cell last = new Cell();
    int version = 0;
    cells.reset(row);
    for (int i = 0; cells.next(); i++) {
      if (passed.cells().get(i)) {
        Cell cell = cells.cell();
        boolean sameColumn =
            last.family().contentEquals(cell.family())
                && last.qualifier().contentEquals(cell.qualifier());
        version = sameColumn ? version + 1 : 1;
        last.set(cell)
            .value()
            .move(cell.value().offset(), passed.bare().get(i) ? 0 : cell.value().length());
        if (version <= versions) {
          kept.add(last);
        }
      }
    }
    return kept.build();
  }

  private Passed pass(Filter filter, FlatRow row, Passed given) {
    if (given.cells().isEmpty()) {
      return given;
    } else if (filter instanceof Filter.OfRow test) {
      return test.key().test(row.key()) ? given : Passed.NONE;
    } else if (filter instanceof Filter.ColumnValue test) {
      return passes(test, row) ? given : Passed.NONE;
    } else if (filter instanceof Filter.Page) {
      return isExhausted(filter) ? Passed.NONE : given;
    } else if (filter instanceof Filter.KeyOnly) {
      return new Passed(given.cells(), given.cells());
    } else if (filter instanceof Filter.FirstKeyOnly) {
      return new Passed(given.cells().get(0, given.cells().nextSetBit(0) + 1), given.bare());
    } else if (filter instanceof Filter.OfCell test) {
      BitSet passing = matching(row, test.test());
      passing.and(given.cells());
      return new Passed(passing, given.bare());
    } else if (filter instanceof Filter.Any any) {
      return passAny(any.filters(), row, given);
    }
    Passed passed = given;
    for (Filter term : termsOf(filter)) {
      passed = pass(term, row, passed);
    }
    return passed;
  }

  private Passed passAny(List<Filter> terms, FlatRow row, Passed given) {
    Passed union = new Passed(new BitSet(), new BitSet());
    for (Filter term : terms) {
      Passed passed = pass(term, row, given);
      union.cells().or(passed.cells());
      passed.bare().stream().filter(passed.cells()::get).forEach(union.bare()::set);
    }
    return union;
  }

  private BitSet matching(FlatRow row, Predicate<Cell> test) {
    BitSet matching = new BitSet();
    cells.reset(row);
    for (int i = 0; cells.next(); i++) {
      matching.set(i, test.test(cells.cell()));
    }
    return matching;
  }

  private static boolean passes(Filter.ColumnValue test, FlatRow row) {
    boolean found = false;
    for (FlatCursor cells = row.cells().within(ByteString.utf8(test.family())); cells.next(); ) {
      if (cells.cell().qualifier().contentEquals(test.qualifier())) {
        boolean matches = test.value().test(cells.cell().value());
        if (matches || test.newestOnly()) {
          return matches;
        }
        found = true;
      }
    }
    return !found && test.passesIfMissing();
  }
}
