package io.cairn.cli.print;

import io.cairn.cell.ByteBuilder;
import io.cairn.cell.Cell;
import io.cairn.cell.CellText;
import java.io.Closeable;
import java.io.IOException;
import java.io.Writer;

/** Prints each cell as a line of {@link CellText}. */
public final class CellLines implements Closeable {
  private static final int HELD_BYTES = 32 << 10;

  private final Writer out;
  private final CellText text = new CellText();
  private final ByteBuilder lines = new ByteBuilder();

  public CellLines(Writer out) {
    this.out = out;
  }

  public void print(Cell cell) throws IOException {
    if (text.put(lines, cell).putByte('\n').length() >= HELD_BYTES) {
      writeHeld();
    }
  }

  private void writeHeld() throws IOException {
    String held = lines.view().toUtf8();
    lines.clear();
    out.write(held);
  }

  /** Writes what is held back. The output stays open. */
  @Override
  public void close() throws IOException {
    writeHeld();
  }
}
