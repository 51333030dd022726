package io.cairn.scan;

import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteView;
import io.cairn.cell.Cell;
import io.cairn.cell.CellCursor;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * The cells that HBase would return from a set of files, in key order across families. A row that
 * only one plain input holds passes through unexamined.
 *
 * <p>{@link #cell} may be a MOB pointer: whoever wants its value asks for {@link #resolved}, so a
 * column that nobody reads costs no lookup.
 */
public final class MergingScanner implements CellCursor {
  /** The inputs of one family, in any order. */
  public record Store(ReadRules rules, List<? extends ScanInput> inputs) {}

  private final SortedRun[] runs;
  private final Visibility[] visibilities;
  private final RowMerge merge;
  private final ClearedColumns cleared;
  private final MobFiles mobFiles;

  private final Cell resolved = new Cell();
  private final ByteBuilder resolvedTags = new ByteBuilder();
  private final ByteView mobTag = new ByteView();

  private boolean started;
  private boolean atCell;
  private boolean startsRow;

  // About the current row and family.
  private SortedRun run;
  private Visibility visibility;
  private boolean shared;
  private boolean passes;
  private boolean mayBeCleared;

  /** Opens nothing until the first move. The stores must be in the order of their families. */
  @SuppressWarnings("NullAway.Init") // The first move picks a run and its visibility.
  public MergingScanner(List<Store> stores, MobFiles mobFiles) {
    List<SortedRun> all = new ArrayList<>();
    for (int i = 0; i < stores.size(); i++) {
      all.addAll(SortedRun.partition(i, stores.get(i).inputs()));
    }
    this.runs = all.toArray(SortedRun[]::new);
    this.visibilities =
        stores.stream().map(store -> new Visibility(store.rules())).toArray(Visibility[]::new);
    this.merge = new RowMerge(runs);
    this.cleared = new ClearedColumns(runs);
    this.mobFiles = mobFiles;
  }

  @Override
  public boolean next() throws IOException {
    return next(Qualifiers.LEAST_WORD);
  }

  /**
   * Like {@link #next()}, but may leave out cells of the current row and family whose qualifier's
   * {@linkplain Qualifiers#word word} is below {@code leastWord}. Those cost next to nothing.
   */
  public boolean next(long leastWord) throws IOException {
    if (!atCell) {
      return start();
    }
    startsRow = false;
    // Family markers may still follow in the column of the empty qualifier.
    return advance(word() == Qualifiers.LEAST_WORD ? Qualifiers.LEAST_WORD : leastWord);
  }

  private boolean start() throws IOException {
    if (started) {
      return false;
    }
    started = true;
    return cross(merge.start()) && (passes || isVisible() || advance(Qualifiers.LEAST_WORD));
  }

  private boolean advance(long leastWord) throws IOException {
    long wanted = leastWord;
    while (true) {
      Step step = run.next(wanted);
      if (step != Step.CELL || shared) {
        step = merge.follow(step);
        if (step == Step.CELL) {
          run = runs[merge.current()];
        } else if (cross(step)) {
          wanted = Qualifiers.LEAST_WORD;
        } else {
          return false;
        }
      }
      if (passes || (isVisible() && run.word() >= wanted)) {
        return true;
      }
    }
  }

  /** Enters another row or family, if there is one. */
  private boolean cross(Step step) {
    atCell = step != Step.END;
    if (atCell) {
      if (run != runs[merge.current()]) {
        run = runs[merge.current()];
        visibility = visibilities[run.family()];
      }
      startsRow |= step == Step.ROW;
      shared = merge.sharers() > 1;
      passes = !shared && run.isPlain();
      if (!passes) {
        visibility.beginRow();
        mayBeCleared = shared && cleared.begin(merge, visibility);
      }
    }
    return atCell;
  }

  private boolean isVisible() {
    boolean startsColumn = visibility.enter(run);
    if (!mayBeCleared) {
      return visibility.shows(run);
    }
    cleared.saw(merge.current(), startsColumn);
    return visibility.shows(run) && !cleared.hides(merge.current());
  }

  @Override
  public Cell cell() {
    return run.cell();
  }

  /** The {@linkplain Qualifiers#word word} of the current qualifier. */
  public long word() {
    return run.word();
  }

  /** The current cell, with its value in place of a MOB pointer. */
  public Cell resolved() throws IOException {
    Cell cell = cell();
    return cell.tags().isEmpty() ? cell : resolve(cell);
  }

  private Cell resolve(Cell cell) throws IOException {
    if (!Tags.find(cell.tags(), Tags.MOB_REFERENCE, mobTag)) {
      return cell;
    }
    resolved.set(cell).value().set(mobFiles.valueOf(cell));
    resolved.tags().set(Tags.putWithoutMob(resolvedTags.clear(), cell.tags()).view());
    return resolved;
  }

  @Override
  public boolean startsRow() {
    return startsRow;
  }

  /** The position, among the stores, of the current cell's family. */
  public int family() {
    return run.family();
  }

  @Override
  public void close() throws IOException {
    started = true;
    atCell = false;
    IOException failure = null;
    for (SortedRun each : runs) {
      try {
        each.close();
      } catch (IOException e) {
        failure = e;
      }
    }
    mobFiles.close();
    if (failure != null) {
      throw failure;
    }
  }
}
