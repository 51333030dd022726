package io.cairn.scan;

import io.cairn.cell.RowRun;

/**
 * What one file gives to the rows that a {@link RegularMerge} has taken: some rows of a run, from
 * which every hidden cell has been removed.
 */
public final class Contribution {
  /** The position of a row that has no visible cell in this file. */
  public static final int HIDDEN = -1;

  private final int family;
  private final RowRun rows;
  private final int[] positions;
  private final boolean[] givesKey;
  private int from;
  private int to;

  Contribution(int family, RowRun rows) {
    this.family = family;
    this.rows = rows;
    this.positions = new int[rows.capacity()];
    this.givesKey = new boolean[rows.capacity()];
  }

  /** The position of the file's family among the scanner's stores. */
  public int family() {
    return family;
  }

  public RowRun rows() {
    return rows;
  }

  /** The first of the run's rows that was taken. */
  public int from() {
    return from;
  }

  /** The row after the last that was taken. */
  public int to() {
    return to;
  }

  /** Where a row of the run stands among the merged rows, or {@link #HIDDEN}. */
  public int position(int row) {
    return positions[row];
  }

  /** True in just one of the files that give to a merged row. */
  public boolean givesKey(int row) {
    return givesKey[row];
  }

  void begin(int row) {
    from = row;
    to = row;
  }

  /** Adds the run's next row. */
  void add(int position, boolean givesKey) {
    this.givesKey[to] = givesKey;
    positions[to++] = position;
  }
}
