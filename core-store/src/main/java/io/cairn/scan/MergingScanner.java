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
  private int family;
  private boolean passes;
  private boolean mayBeCleared;

  /** Opens nothing until the first move. The stores must be in the order of their families. */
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
    startsRow = false;
    while (true) {
      Step step = atCell ? merge.next() : start();
      if (step != Step.CELL && !cross(step)) {
        return false;
      }
      if (passes || isVisible()) {
        return true;
      }
    }
  }

  private Step start() throws IOException {
    if (started) {
      return Step.END;
    }
    started = true;
    return merge.start();
  }

  /** Enters another row or family, if there is one. */
  private boolean cross(Step step) {
    atCell = step != Step.END;
    if (atCell) {
      SortedRun run = runs[merge.current()];
      boolean shared = merge.sharers() > 1;
      startsRow |= step == Step.ROW;
      family = run.family();
      passes = !shared && run.isPlain();
      if (!passes) {
        visibilities[family].beginRow();
        mayBeCleared = shared && cleared.begin(merge, visibilities[family]);
      }
    }
    return atCell;
  }

  private boolean isVisible() {
    int index = merge.current();
    SortedRun run = runs[index];
    Visibility visibility = visibilities[family];
    boolean startsColumn = visibility.enter(run.cell().qualifier());
    if (!mayBeCleared) {
      return visibility.shows(run);
    }
    cleared.saw(index, startsColumn);
    return visibility.shows(run) && !cleared.hides(index);
  }

  @Override
  public Cell cell() {
    return runs[merge.current()].cell();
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
    return family;
  }

  @Override
  public void close() throws IOException {
    started = true;
    atCell = false;
    IOException failure = null;
    for (SortedRun run : runs) {
      try {
        run.close();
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
