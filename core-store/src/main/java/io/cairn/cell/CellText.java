package io.cairn.cell;

/**
 * Spells cells as {@code row TAB family:qualifier TAB timestamp TAB type TAB value}, in ASCII with
 * {@link BinaryText}. It belongs to one thread.
 */
public final class CellText {
  // Neighbouring cells mostly have the same row, timestamp and type, so their text is kept.
  private final ByteBuilder row = new ByteBuilder();
  private final ByteBuilder rowText = new ByteBuilder();
  private final ByteBuilder stampText = new ByteBuilder();
  private long timestamp;
  private int type;

  /** Appends a cell, without a line break. */
  public ByteBuilder put(ByteBuilder out, Cell cell) {
    if (stampText.isEmpty() || cell.timestamp() != timestamp || cell.type() != type) {
      timestamp = cell.timestamp();
      type = cell.type();
      stampText.clear().put(ByteString.utf8("\t" + timestamp + "\t" + CellType.name(type) + "\t"));
    }
    if (!cell.row().contentEquals(row.view())) {
      BinaryText.put(rowText.clear(), row.clear().put(cell.row()).view());
    }
    out.put(rowText.view()).putByte('\t');
    BinaryText.put(out, cell.family()).putByte(':');
    BinaryText.put(out, cell.qualifier()).put(stampText.view());
    return BinaryText.put(out, cell.value());
  }
}
