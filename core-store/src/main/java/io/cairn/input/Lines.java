package io.cairn.input;

import io.cairn.cell.ByteString;
import io.cairn.cell.ByteView;
import io.cairn.input.TextFormat.Text;
import io.cairn.write.RowPacker;
import java.io.IOException;
import java.util.function.DoubleSupplier;
import org.apache.hadoop.util.LineReader;

/** The base of the formats in which every line is one record. */
abstract class Lines implements Records {
  private final LineReader reader;
  private final DoubleSupplier progress;
  private final boolean startsFile;
  private final org.apache.hadoop.io.Text buffer = new org.apache.hadoop.io.Text();
  private final ByteView line = new ByteView();
  private long position;

  Lines(Text text) {
    this.reader = new LineReader(text.bytes());
    this.progress = text.progress();
    this.startsFile = text.startsFile();
  }

  /** The length of the UTF-8 byte order mark that the bytes begin with, or 0. */
  static int byteOrderMark(byte[] bytes, int length) {
    return length >= 3 && new ByteView().set(bytes, 0, 3).prefix() == 0xEFBBBFL << 40 ? 3 : 0;
  }

  @Override
  public boolean next() throws IOException {
    int limit = RowPacker.MAX_ROW_BYTES + 1;
    if (reader.readLine(buffer, limit, limit) == 0) {
      return false;
    }
    position++;
    int length = buffer.getLength();
    if (length == limit) {
      throw new BrokenInputException("the line is longer than the limit of 64 MiB", false);
    }
    int start = startsFile && position == 1 ? byteOrderMark(buffer.getBytes(), length) : 0;
    line.set(buffer.getBytes(), start, length - start);
    return true;
  }

  /** The current line, without its end. */
  final ByteView line() {
    return line;
  }

  @Override
  public final long position() {
    return position;
  }

  @Override
  public final ByteString original() {
    return line.copy();
  }

  @Override
  public final double progress() {
    return progress.getAsDouble();
  }

  @Override
  public final void close() throws IOException {
    reader.close();
  }
}
