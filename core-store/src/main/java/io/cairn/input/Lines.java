package io.cairn.input;

import io.cairn.cell.ByteString;
import io.cairn.cell.ByteView;
import io.cairn.input.TextFormat.Text;
import java.io.IOException;
import java.util.function.DoubleSupplier;

/** The base of the formats in which every line is one record. */
abstract class Lines implements Records {
  private final DoubleSupplier progress;
  private final boolean startsFile;
  private final ByteView line = new ByteView();
  private long position;
  final LineScanner scanner;

  Lines(Text text, byte separator) {
    this.scanner = new LineScanner(text.bytes(), separator);
    this.progress = text.progress();
    this.startsFile = text.startsFile();
  }

  @Override
  public boolean next() throws IOException {
    // A fault in the line is reported at its position.
    if (position++ == 0 && startsFile) {
      scanner.skipByteOrderMark();
    }
    boolean found = scanner.next();
    position -= found ? 0 : 1;
    return found;
  }

  /** The current line, without its end. */
  final ByteView line() {
    return scanner.line(line);
  }

  @Override
  public final long position() {
    return position;
  }

  @Override
  public final ByteString original() {
    return line().copy();
  }

  @Override
  public final double progress() {
    return progress.getAsDouble();
  }

  @Override
  public final void close() throws IOException {
    scanner.close();
  }
}
