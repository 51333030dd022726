package io.cairn.scan;

import io.cairn.cell.BinaryText;
import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteString;
import io.cairn.cell.Cell;
import io.cairn.cell.CellCursor;
import io.cairn.cell.CellType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Cells as short text: {@code ROW/[FAMILY:]QUALIFIER@TIMESTAMP}, then {@code =VALUE} or {@code
 * !MARKER}, then optionally {@code #SEQUENCE} and {@code ~TTL}. The default family is {@code d}.
 */
public final class TestCell {
  private static final Pattern SYNTAX =
      Pattern.compile("(.+)/(?:(.+):)?(.*)@(-?\\d+)(?:=([^#~]*)|!(\\w+))(?:#(\\d+))?(?:~(\\d+))?");

  private TestCell() {}

  public static Cell parse(String text) {
    Matcher parts = SYNTAX.matcher(text);
    if (!parts.matches()) {
      throw new IllegalArgumentException(text);
    }
    Cell cell = new Cell();
    cell.row().set(BinaryText.parse(parts.group(1)).view());
    cell.family().set(ByteString.utf8(parts.group(2) == null ? "d" : parts.group(2)).view());
    cell.qualifier().set(BinaryText.parse(parts.group(3)).view());
    cell.setTimestamp(Long.parseLong(parts.group(4)));
    if (parts.group(5) != null) {
      cell.value().set(BinaryText.parse(parts.group(5)).view());
    } else {
      cell.setType(typeNamed(parts.group(6)));
    }
    cell.setSequence(parts.group(7) == null ? 0 : Long.parseLong(parts.group(7)));
    if (parts.group(8) != null) {
      cell.tags().set(Tags.putTtl(new ByteBuilder(), Long.parseLong(parts.group(8))).view());
    }
    return cell;
  }

  /** Cells with spaces between them. */
  public static List<Cell> parseAll(String text) {
    return Arrays.stream(text.split("\\s+"))
        .filter(s -> !s.isEmpty())
        .map(TestCell::parse)
        .toList();
  }

  /** A put, without its sequence and tags. */
  public static String format(Cell cell) {
    String family = cell.family().toString();
    return "%s/%s%s@%d=%s"
        .formatted(
            cell.row(),
            family.equals("d") ? "" : family + ":",
            cell.qualifier(),
            cell.timestamp(),
            cell.value());
  }

  /** Reads a cursor to its end and closes it, checking where it says that rows start. */
  public static List<String> drain(CellCursor cursor) throws IOException {
    List<String> cells = new ArrayList<>();
    try (cursor) {
      ByteString row = ByteString.EMPTY;
      while (cursor.next()) {
        if (cursor.startsRow() == cursor.cell().row().contentEquals(row)) {
          throw new AssertionError("startsRow is wrong at " + cursor.cell());
        }
        row = cursor.cell().row().copy();
        cells.add(format(cursor.cell()));
      }
      if (cursor.next()) {
        throw new AssertionError("the cursor moved on after its end");
      }
    }
    return cells;
  }

  private static int typeNamed(String name) {
    return IntStream.range(0, CellType.MAXIMUM)
        .filter(type -> CellType.name(type).equals(name))
        .findFirst()
        .orElseThrow();
  }
}
