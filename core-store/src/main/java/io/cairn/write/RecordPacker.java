package io.cairn.write;

import io.cairn.cell.ByteBuilder;
import io.cairn.cell.Bytes;

/**
 * Packs any key and payload as a {@link PackedRow}, so that they can be binned and sorted as rows
 * are. The key has less than 64 KiB, and the payload is all that follows it.
 */
public final class RecordPacker {
  private final ByteBuilder out = new ByteBuilder();
  private final PackedRow record = new PackedRow();

  /** Begins a record; the caller appends its key. The buffer is always the same one. */
  public ByteBuilder startKey() {
    return out.clear().putLong(0);
  }

  /** Ends the key; the caller appends the payload. */
  public ByteBuilder endKey() {
    Bytes.putShort(out.array(), PackedRow.KEY_LENGTH, out.length() - PackedRow.HEADER);
    return out;
  }

  /** The record, which holds until the next {@link #startKey}. */
  public PackedRow finish() {
    Bytes.putInt(out.array(), 0, out.length());
    return record.set(out.array(), 0);
  }
}
