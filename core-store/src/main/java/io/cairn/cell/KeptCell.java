package io.cairn.cell;

/** A copy of a cell, in a buffer that the next copy uses again. */
public final class KeptCell {
  private final Cell cell = new Cell();
  private final ByteBuilder bytes = new ByteBuilder();

  /** The copy, which is the same object every time. */
  public Cell cell() {
    return cell;
  }

  /** Copies another cell than {@link #cell}. */
  public Cell keep(Cell from) {
    bytes.clear().put(from.row()).put(from.family()).put(from.qualifier());
    bytes.put(from.value()).put(from.tags());
    cell.set(from);
    int at = repoint(cell.row(), 0);
    at = repoint(cell.family(), at);
    at = repoint(cell.qualifier(), at);
    at = repoint(cell.value(), at);
    repoint(cell.tags(), at);
    return cell;
  }

  private int repoint(ByteView view, int at) {
    return view.set(bytes.array(), at, view.length()).end();
  }
}
