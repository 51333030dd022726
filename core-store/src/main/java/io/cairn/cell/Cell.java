package io.cairn.cell;

/**
 * One cell, as views on its producer's buffers. A producer keeps one instance and refills it, so a
 * consumer copies what it needs before it asks for the next, and changes nothing.
 */
public final class Cell {
  /** The longest row key that an HFile can hold. */
  public static final int MAX_ROW_LENGTH = Short.MAX_VALUE;

  private final ByteView row = new ByteView();
  private final ByteView family = new ByteView();
  private final ByteView qualifier = new ByteView();
  private final ByteView value = new ByteView();
  private final ByteView tags = new ByteView();
  private long timestamp;
  private int type = CellType.PUT;
  private long sequence;

  /** A put with no bytes, for a producer to fill. */
  public Cell() {}

  /** The row's key. */
  public ByteView row() {
    return row;
  }

  /** The family's name. */
  public ByteView family() {
    return family;
  }

  /** The column's name within its family. */
  public ByteView qualifier() {
    return qualifier;
  }

  /** Empty in a delete marker. */
  public ByteView value() {
    return value;
  }

  /** Zero or more tags, each: u16 length of what follows, u8 type, value. */
  public ByteView tags() {
    return tags;
  }

  /** Epoch milliseconds, unless the writer meant something else by it. */
  public long timestamp() {
    return timestamp;
  }

  /** For the producer, which moves the views to set the other parts. */
  public void setTimestamp(long timestamp) {
    this.timestamp = timestamp;
  }

  /** One of the codes in {@link CellType}. */
  public int type() {
    return type;
  }

  /** Takes a code of {@link CellType}. */
  public void setType(int type) {
    this.type = type;
  }

  /** The order of writing, which settles equal keys; 0 where none was stored. */
  public long sequence() {
    return sequence;
  }

  /** See {@link #sequence}. */
  public void setSequence(long sequence) {
    this.sequence = sequence;
  }

  /** Makes this cell show the same bytes as {@code other}, without copying them. */
  public Cell set(Cell other) {
    row.set(other.row);
    family.set(other.family);
    qualifier.set(other.qualifier);
    value.set(other.value);
    tags.set(other.tags);
    timestamp = other.timestamp;
    type = other.type;
    sequence = other.sequence;
    return this;
  }

  /** HBase's key order: row, family and qualifier ascending, then timestamp and type descending. */
  public int compareKey(Cell other) {
    int order = row.compare(other.row);
    return order != 0 ? order : compareInRow(other);
  }

  /** {@link #compareKey} for two cells that are known to share their row. */
  int compareInRow(Cell other) {
    int order = family.compare(other.family);
    return order != 0 ? order : compareInFamily(other);
  }

  /**
   * {@link #compareKey} for two cells that are known to share their row and family.
   *
   * @hidden
   */
  public int compareInFamily(Cell other) {
    int order = qualifier.compare(other.qualifier);
    if (order == 0) {
      order = Long.compare(other.timestamp, timestamp);
    }
    return order != 0 ? order : other.type - type;
  }

  /** The column as messages show it: {@code family:qualifier}. */
  public String column() {
    return family + ":" + qualifier;
  }

  /** The cell as {@code row TAB family:qualifier TAB timestamp TAB type TAB value}. */
  @Override
  public String toString() {
    return new CellText().put(new ByteBuilder(), this).view().toUtf8();
  }
}
