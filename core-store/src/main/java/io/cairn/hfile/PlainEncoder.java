package io.cairn.hfile;

import io.cairn.cell.ByteView;
import io.cairn.cell.Bytes;
import io.cairn.cell.Cell;

/**
 * The encoding NONE.
 *
 * <pre>cell = i32 key length, i32 value length, key, value, [u16 length, tags], [vlong sequence]
 * </pre>
 */
class PlainEncoder extends BlockEncoder {
  PlainEncoder(CellFormat format) {
    super(format);
  }

  @Override
  int encodeFirst(Cell cell, int keyLength, byte[] bytes, int at) {
    return encodeNext(cell, keyLength, 0, bytes, at);
  }

  @Override
  int encodeNext(Cell cell, int keyLength, int shared, byte[] bytes, int at) {
    Bytes.putLong(bytes, at, (long) keyLength << Integer.SIZE | cell.value().length());
    return put(bytes, putKey(bytes, at + PlainDecoder.LENGTHS, cell, 0), cell.value(), 0);
  }

  @Override
  final void writeTags(ByteView tags) {
    out.putShort(tags.length()).put(tags);
  }
}
