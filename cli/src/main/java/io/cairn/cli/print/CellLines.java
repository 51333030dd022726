package io.cairn.cli.print;

import io.cairn.cell.Cell;
import java.io.IOException;
import java.io.Writer;

/** Prints each cell as {@code row TAB family:qualifier TAB timestamp TAB type TAB value}. */
public final class CellLines {
  private final Writer out;
  private final StringBuilder line = new StringBuilder();

  public CellLines(Writer out) {
    this.out = out;
  }

  public void print(Cell cell) throws IOException {
    line.setLength(0);
    out.append(cell.appendLine(line).append('\n'));
  }
}
