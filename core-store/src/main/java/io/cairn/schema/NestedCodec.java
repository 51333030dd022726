package io.cairn.schema;

import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteView;
import java.io.Serializable;

/**
 * An array, a map or a struct in one cell.
 *
 * <pre>
 * array    varint(elements), an item for each
 * map      varint(entries), an item for each key and then one for its value
 * struct   varint(fields), an item for each, in the order of the type
 * item     00 for NULL, or varint(length + 1) and the bytes that a cell of its type would hold
 * varint   unsigned base 128, lowest seven bits first
 * </pre>
 */
final class NestedCodec implements Serializable {
  private static final long serialVersionUID = 1L;

  private final ColumnType type;
  private final ValueCodec[] parts;

  NestedCodec(ColumnType type) {
    this.type = type;
    this.parts =
        type.parts().stream()
            .map(part -> new ValueCodec(part, ValueFormat.CAIRN))
            .toArray(ValueCodec[]::new);
  }

  void encode(ColumnVector values, int row, ByteBuilder out) {
    int first = type.isStruct() ? row : values.offset(row);
    int entries = type.isStruct() ? 1 : values.length(row);
    out.putVarint(type.isStruct() ? parts.length : entries);
    for (int at = first; at < first + entries; at++) {
      for (int part = 0; part < parts.length; part++) {
        encodeItem(parts[part], values.part(part), at, out);
      }
    }
  }

  private static void encodeItem(ValueCodec codec, ColumnVector values, int row, ByteBuilder out) {
    int start = out.putByte(0).length();
    if (values.isNull(row)) {
      return;
    }
    codec.encode(values, row, out);
    int length = out.length() - start;
    int extra = (Integer.SIZE - 1 - Integer.numberOfLeadingZeros(length + 1)) / 7;
    if (extra > 0) {
      byte[] array = out.reserve(extra);
      System.arraycopy(array, start, array, start + extra, length);
      out.setLength(start + extra + length);
    }
    for (int i = 0; i <= extra; i++) {
      out.array()[start - 1 + i] = (byte) (((length + 1) >>> (7 * i)) | (i < extra ? 0x80 : 0));
    }
  }

  void decode(ByteView value, ColumnVector values, int row) {
    int end = value.end();
    ByteView rest = values.spareView().set(value);
    int count = takeVarint(rest);
    if (type.isStruct() && count != parts.length) {
      throw malformed();
    }
    values.startNested(row);
    // Every item takes a byte, so a wrong count soon runs into the end.
    for (int entries = type.isStruct() ? 1 : count; entries > 0; entries--) {
      int at = type.isStruct() ? row : values.addEntry(row);
      for (int part = 0; part < parts.length; part++) {
        int length = takeVarint(rest) - 1;
        int start = rest.offset();
        if (length > end - start) {
          throw malformed();
        }
        if (length >= 0) {
          rest.move(start, length);
          parts[part].decode(rest, values.part(part), at);
          rest.move(start + length, end - start - length);
        }
      }
      if (type.isMap() && values.keys().isNull(at)) {
        throw malformed();
      }
    }
    if (!rest.isEmpty()) {
      throw malformed();
    }
  }

  private int takeVarint(ByteView rest) {
    long number = 0;
    for (int i = 0; i < rest.length() && i < 5; i++) {
      number |= (rest.byteAt(i) & 0x7FL) << (7 * i);
      if (rest.byteAt(i) >= 0 && number <= Integer.MAX_VALUE) {
        rest.move(rest.offset() + i + 1, rest.length() - i - 1);
        return (int) number;
      }
    }
    throw malformed();
  }

  private BadValueException malformed() {
    return new BadValueException(
        "the cell is no " + type + " in Cairn's encoding; if it holds JSON, map it with #s");
  }
}
