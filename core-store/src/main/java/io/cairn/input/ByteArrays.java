package io.cairn.input;

import io.cairn.schema.ColumnVector;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.column.values.ValuesReader;
import org.apache.parquet.io.ParquetDecodingException;
import org.apache.parquet.io.api.Binary;

/**
 * Decodes byte arrays in the encoding PLAIN, each a little-endian length and its bytes. Parquet's
 * own decoder makes three objects for each.
 */
final class ByteArrays extends ValuesReader {
  private ByteBuffer page = ByteBuffer.allocate(0);

  @Override
  public void initFromPage(int count, ByteBufferInputStream in) throws IOException {
    page = in.slice(in.available()).order(ByteOrder.LITTLE_ENDIAN);
  }

  void read(ColumnVector out, int row) {
    int length = page.getInt();
    out.setBytes(row, page.array(), pass(length), length);
  }

  @Override
  public Binary readBytes() {
    int length = page.getInt();
    return Binary.fromConstantByteArray(page.array(), pass(length), length);
  }

  @Override
  public void skip() {
    pass(page.getInt());
  }

  /** Returns the offset of the bytes in the page's array. */
  private int pass(int length) {
    if (length < 0 || length > page.remaining()) {
      throw new ParquetDecodingException("a value is longer than its page");
    }
    int start = page.position();
    page.position(start + length);
    return page.arrayOffset() + start;
  }
}
