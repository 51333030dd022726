package io.cairn.schema;

import static java.util.stream.Collectors.joining;

import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteString;
import io.cairn.cell.ByteView;
import java.io.Serializable;
import java.util.List;
import java.util.Locale;
import org.apache.commons.codec.digest.MurmurHash3;
import org.jspecify.annotations.Nullable;

/**
 * {@code bucket(n, inputs)} or {@code hash(inputs)}: the unsigned MurmurHash3 (x86, 32 bits, seed
 * 0) of the inputs, modulo the number of buckets, big-endian in one, two or four bytes. A column is
 * hashed as its ascending, terminated key part, and a period as its number in eight bytes.
 */
record HashPart(long buckets, List<Input> inputs) implements KeyPart {
  static final int MOST_BUCKETS = 1 << 16;

  /** The buckets of {@code hash}, which keeps all 32 bits. */
  static final long WHOLE_HASH = 1L << Integer.SIZE;

  /** A key column, or the period of time that holds it. */
  record Input(OrderedPart part, @Nullable TimeGrain grain) implements Serializable {
    int column() {
      return part.column();
    }

    String describe(List<Column> columns) {
      String name = part.describe(columns);
      return grain == null ? name : grain.name().toLowerCase(Locale.ROOT) + "(" + name + ")";
    }
  }

  HashPart {
    inputs = List.copyOf(inputs);
  }

  List<Integer> columns() {
    return inputs.stream().map(Input::column).toList();
  }

  @Override
  public void encode(ColumnBatch batch, int row, ByteBuilder key) {
    // The inputs are laid out where the part will stand, which saves a buffer.
    int start = key.length();
    for (int i = 0; i < inputs.size(); i++) {
      Input input = inputs.get(i);
      ColumnVector values = batch.vector(input.column());
      TimeGrain grain = input.grain();
      if (grain == null) {
        input.part().encode(values, row, key);
      } else {
        key.putLong(grain.periodOf(values.type(), values.getLong(row)));
      }
    }
    int hash = MurmurHash3.hash32x86(key.array(), start, key.length() - start, 0);
    key.setLength(start);
    put(Integer.toUnsignedLong(hash) % buckets, key);
  }

  ByteString bytesOf(long bucket) {
    ByteBuilder key = new ByteBuilder();
    put(bucket, key);
    return key.copy();
  }

  private void put(long bucket, ByteBuilder key) {
    int width = width();
    key.putPrefix(bucket << (Long.SIZE - Byte.SIZE * width), width);
  }

  private int width() {
    return buckets <= 1 << Byte.SIZE ? 1 : buckets <= MOST_BUCKETS ? Short.BYTES : Integer.BYTES;
  }

  @Override
  public int decode(ByteView key, int position, ColumnVector[] vectors, int row) {
    if (key.end() - position < width()) {
      throw new BadValueException("the key ends within its hash");
    }
    return position + width();
  }

  @Override
  public String describe(List<Column> columns) {
    String start = buckets == WHOLE_HASH ? "hash(" : "bucket(" + buckets + ", ";
    return inputs.stream().map(input -> input.describe(columns)).collect(joining(", ", start, ")"));
  }
}
