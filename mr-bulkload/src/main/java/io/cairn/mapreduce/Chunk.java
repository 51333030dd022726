package io.cairn.mapreduce;

import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteView;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.apache.hadoop.io.Writable;

/** Packed rows as one shuffle value. Unlike a BytesWritable, it sends them without a copy. */
final class Chunk implements Writable {
  private final ByteBuilder received = new ByteBuilder(0);
  private final ByteView rows = new ByteView();

  ByteView rows() {
    return rows;
  }

  @Override
  public void write(DataOutput out) throws IOException {
    out.writeInt(rows.length());
    out.write(rows.array(), rows.offset(), rows.length());
  }

  @Override
  public void readFields(DataInput in) throws IOException {
    int length = in.readInt();
    byte[] array = received.reserve(length);
    in.readFully(array, 0, length);
    rows.set(array, 0, length);
  }
}
