package io.cairn.write;

import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteView;
import io.cairn.error.Names;
import io.cairn.error.UsageException;
import io.cairn.schema.BadValueException;
import io.cairn.schema.Column;
import io.cairn.schema.ColumnBatch;
import io.cairn.schema.ColumnVector;
import io.cairn.schema.KeyPart;
import io.cairn.schema.Schema;
import io.cairn.schema.ValueCodec;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Packs typed rows. NULL costs no cell; a family with no value gets a presence cell. */
public final class RowEncoder {
  private static final ByteView NO_TAGS = new ByteView();

  private final Schema schema;
  private final RowPacker packer;
  private final int[] keyColumns;
  private final Slot[] slots;
  private final int latest;
  private final boolean needsCell;
  private final @Nullable KeyPart preference;

  /** A column of the layout: the value of {@code column}, or else a presence cell. */
  private static final class Slot {
    final int column;
    final @Nullable ValueCodec codec;

    /** For a presence cell, the columns of its family. */
    final int[] siblings;

    Slot(int column, @Nullable ValueCodec codec, int[] siblings) {
      this.column = column;
      this.codec = codec;
      this.siblings = siblings;
    }
  }

  public RowEncoder(TypedWrite write) {
    RowLayout layout = write.layout();
    this.schema = write.schema();
    schema.key().checkWritable();
    this.packer = new RowPacker(layout);
    this.keyColumns = schema.key().columns().stream().mapToInt(i -> i).toArray();
    this.slots = slots(write, layout);
    this.needsCell = write.nulls() != Nulls.MARK;
    this.latest = write.latestColumn();
    this.preference = latest < 0 ? null : KeyPart.descending(latest, schema.column(latest).type());
  }

  private static Slot[] slots(TypedWrite write, RowLayout layout) {
    Schema schema = write.schema();
    List<Integer> values = write.written().stream().filter(i -> !schema.column(i).isKey()).toList();
    Slot[] slots = new Slot[layout.columns().size()];
    for (int index : values) {
      Column column = schema.column(index);
      int position = layout.indexOf(TypedWrite.cellOf(column));
      if (slots[position] != null) {
        throw new UsageException("two columns would be written to the cell " + column.address());
      }
      slots[position] = new Slot(index, ValueCodec.of(column), new int[0]);
    }
    for (int position = 0; position < slots.length; position++) {
      if (slots[position] == null) {
        CellColumn presence = layout.columns().get(position);
        int[] siblings =
            values.stream()
                .filter(i -> schema.column(i).address().family().equals(presence.family()))
                .mapToInt(i -> i)
                .toArray();
        slots[position] = new Slot(-1, null, siblings);
      }
    }
    return slots;
  }

  /**
   * Packs one row of a batch that has every column of the schema. The result holds until the next
   * call. See {@link RowPacker} for the timestamp and the origin.
   *
   * @throws BadValueException if the row cannot be stored
   */
  public PackedRow encode(ColumnBatch batch, int row, long timestamp, long origin) {
    encodeKey(batch, row, packer.startKey());
    ByteBuilder order = packer.endKey(timestamp);
    if (preference != null) {
      ColumnVector values = batch.vector(latest);
      order.putByte(values.isNull(row) ? 1 : 0);
      if (!values.isNull(row)) {
        preference.encode(batch, row, order);
      }
    }
    packer.endOrder(origin, NO_TAGS);
    boolean anyCell = false;
    for (int position = 0; position < slots.length; position++) {
      anyCell |= encodeCell(position, batch, row);
    }
    requireCell(anyCell || !needsCell);
    return packer.finish();
  }

  /** Refuses a row that would leave nothing in HBase. */
  public static void requireCell(boolean hasCell) {
    if (!hasCell) {
      throw new BadValueException("the row has no value outside its key, so HBase cannot hold it");
    }
  }

  /** Packs the deletion of a row, of which the batch need only have the key. */
  public PackedRow encodeDeletion(ColumnBatch batch, int row) {
    encodeKey(batch, row, packer.startKey());
    return packer.finishDeletion();
  }

  /**
   * Appends a row's key alone.
   *
   * @throws BadValueException if no row can have this key
   */
  public void encodeKey(ColumnBatch batch, int row, ByteBuilder key) {
    for (int column : keyColumns) {
      if (batch.vector(column).isNull(row)) {
        throw new BadValueException("key column " + name(column) + " has no value");
      }
    }
    schema.key().encode(batch, row, key);
  }

  private boolean encodeCell(int position, ColumnBatch batch, int row) {
    Slot slot = slots[position];
    if (slot.codec == null) {
      for (int sibling : slot.siblings) {
        if (!batch.vector(sibling).isNull(row)) {
          return false;
        }
      }
      packer.startCell(position);
      packer.endCell();
      return true;
    }
    ColumnVector values = batch.vector(slot.column);
    if (values.isNull(row)) {
      return false;
    }
    try {
      slot.codec.encode(values, row, packer.startCell(position));
      packer.endCell();
    } catch (BadValueException e) {
      throw new BadValueException("column " + name(slot.column) + ": " + e.getMessage());
    }
    return true;
  }

  private String name(int column) {
    return Names.quote(schema.column(column).name());
  }
}
