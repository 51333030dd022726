package io.cairn.store;

import io.cairn.api.Filter;
import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteString;
import io.cairn.cell.Cell;
import io.cairn.cell.FlatCursor;
import io.cairn.cell.FlatRow;
import io.cairn.cell.FlatRowBuilder;
import io.cairn.cell.KeyRanges;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A filter at work in one read. Cells are known by their positions in their row. */
final class RowFilter {
  private final Filter filter;
  private final int versions;

  // Most rows of a search fail its first test, which therefore is made in the one pass that finds
  // the cells that are asked for.
  private final Predicate<Cell> first;
  private final Filter afterFirst;
  private final BitSet candidates = new BitSet();

  private final FlatCursor cells = new FlatCursor();
  private final Set<Filter> ended = Collections.newSetFromMap(new IdentityHashMap<>());
  private final ByteBuilder length = new ByteBuilder(Integer.BYTES);
  private long passedRows;
  private boolean showsLengths;

  /** The cells that have passed, and those of them that have lost their values. */
  private record Passed(BitSet cells, BitSet bare) {
    static final Passed NONE = new Passed(new BitSet(), new BitSet());
  }

  /** Only the cells that are {@code asked} for can be returned. */
  RowFilter(Filter filter, int versions, Predicate<Cell> asked) {
    this.versions = versions;
    this.filter = filter;
    List<Filter> terms = filter instanceof Filter.All all ? all.filters() : List.of(filter);
    if (!terms.isEmpty() && terms.get(0) instanceof Filter.OfCell leading) {
      first = asked.and(leading.test());
      afterFirst = Filter.all(terms.subList(1, terms.size()));
    } else {
      first = asked;
      afterFirst = filter;
    }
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
    if (filter instanceof Filter.EveryCell every) {
      addColumns(every.test(), columns);
    } else if (filter instanceof Filter.While run) {
      addColumns(run.test(), columns);
    } else if (filter instanceof Filter.SameTimestamp same) {
      addColumns(same.reference(), columns);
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
    } else if (filter instanceof Filter.While) {
      return ended.contains(filter);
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
  @Nullable FlatRow apply(FlatRow row) {
    candidates.clear();
    addMatching(row, position -> true, first, candidates);
    Passed passed = pass(afterFirst, row, new Passed(candidates, Passed.NONE.bare()));
    if (passed.cells().isEmpty()) {
      return null;
    }
    passedRows++;
    FlatRowBuilder kept = new FlatRowBuilder(row.size()).start(row.key(), row.stamp());
    Cell shown = new Cell();
    BitSet returned = newest(row, passed.cells());
    cells.reset(row);
    for (int i = 0; cells.next(); i++) {
      if (returned.get(i)) {
        shown.set(cells.cell());
        if (passed.bare().get(i)) {
          length.clear().putInt(shown.value().length());
          shown.value().set(length.array(), 0, showsLengths ? Integer.BYTES : 0);
        }
        kept.add(shown);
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
    } else if (filter instanceof Filter.KeyOnly keyOnly) {
      showsLengths = keyOnly.lengths();
      return new Passed(given.cells(), given.cells());
    } else if (filter instanceof Filter.Columns page) {
      return new Passed(pageOfColumns(page, row, given.cells()), given.bare());
    } else if (filter instanceof Filter.SameTimestamp same) {
      return passSameTimestamp(same, row, given);
    } else if (filter instanceof Filter.EveryCell every) {
      Passed passed = pass(every.test(), row, given);
      return passed.cells().equals(given.cells()) ? passed : Passed.NONE;
    } else if (filter instanceof Filter.While run) {
      return ended.contains(run) ? Passed.NONE : passWhile(run, row, given);
    } else if (filter instanceof Filter.FirstKeyOnly) {
      return new Passed(given.cells().get(0, given.cells().nextSetBit(0) + 1), given.bare());
    } else if (filter instanceof Filter.OfCell test) {
      BitSet passing = new BitSet();
      addMatching(row, given.cells()::get, test.test(), passing);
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

  private BitSet pageOfColumns(Filter.Columns page, FlatRow row, BitSet given) {
    BitSet chosen = new BitSet();
    Cell last = new Cell();
    long column = -1;
    cells.reset(row);
    for (int i = 0; cells.next(); i++) {
      if (given.get(i) && !isSameColumn(last, cells.cell())) {
        column++;
        chosen.set(i, column >= page.offset() && column - page.offset() < page.limit());
        last.set(cells.cell());
      }
    }
    return chosen;
  }

  private static boolean isSameColumn(Cell one, Cell other) {
    return one.family().contentEquals(other.family())
        && one.qualifier().contentEquals(other.qualifier());
  }

  /** As many of the given versions of each column as the read asks for. */
  private BitSet newest(FlatRow row, BitSet given) {
    BitSet chosen = new BitSet();
    Cell last = new Cell();
    cells.reset(row);
    for (int i = 0, version = 0; cells.next(); i++) {
      if (given.get(i)) {
        version = isSameColumn(last, cells.cell()) ? version + 1 : 1;
        chosen.set(i, version <= versions);
        last.set(cells.cell());
      }
    }
    return chosen;
  }

  private Passed passSameTimestamp(Filter.SameTimestamp same, FlatRow row, Passed given) {
    BitSet references = pass(same.reference(), row, given).cells();
    long[] timestamps = new long[references.cardinality()];
    cells.reset(row);
    for (int i = 0, count = 0; cells.next(); i++) {
      if (references.get(i)) {
        timestamps[count++] = cells.cell().timestamp();
      }
    }
    BitSet timed = newest(row, given.cells());
    timed.or(references);
    return pass(Filter.timestamps(timestamps), row, new Passed(timed, given.bare()));
  }

  private Passed passWhile(Filter.While run, FlatRow row, Passed given) {
    Passed passed = pass(run.test(), row, given);
    BitSet failed = (BitSet) given.cells().clone();
    failed.andNot(passed.cells());
    if (failed.isEmpty()) {
      return passed;
    }
    ended.add(run);
    return new Passed(passed.cells().get(0, failed.nextSetBit(0)), passed.bare());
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

  private void addMatching(FlatRow row, IntPredicate among, Predicate<Cell> test, BitSet into) {
    cells.reset(row);
    for (int i = 0; cells.next(); i++) {
      if (among.test(i) && test.test(cells.cell())) {
        into.set(i);
      }
    }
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
