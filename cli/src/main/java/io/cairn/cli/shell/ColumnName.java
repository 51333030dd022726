package io.cairn.cli.shell;

import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteString;
import io.cairn.cli.shell.syntax.Value;
import io.cairn.cli.shell.syntax.Value.Kind;
import io.cairn.schema.BadValueException;
import io.cairn.schema.CellAddress;
import io.cairn.schema.Column;
import io.cairn.schema.ColumnType;
import io.cairn.schema.ColumnVector;
import io.cairn.schema.Schema;
import io.cairn.schema.ValueCodec;
import io.cairn.schema.ValueParser;
import io.cairn.table.Family;
import io.cairn.table.TableDescriptor;
import java.util.List;
import java.util.stream.IntStream;

/**
 * {@code FAMILY:QUALIFIER}, or a family alone, which the table has.
 *
 * @param qualifier empty for a whole family
 */
record ColumnName(Family family, ByteString qualifier, boolean isWholeFamily) {
  static ColumnName of(Value text, TableDescriptor table) {
    int colon = text.indexOf(':', 0);
    Value family = colon < 0 ? text : text.part(0, colon);
    return new ColumnName(
        text.blame(() -> table.family(family.text())),
        colon < 0 ? ByteString.EMPTY : text.part(colon + 1, text.bytes().length).content(),
        colon < 0);
  }

  /**
   * The bytes to put here. A typed column takes printable text as a value of its type, so that
   * {@code '1234'} is not mistaken for the four bytes of another number.
   */
  byte[] encode(Value value, TableDescriptor table) {
    byte[] bytes = value.bytes();
    Schema schema = table.schema();
    boolean printable = IntStream.range(0, bytes.length).noneMatch(i -> bytes[i] < ' ');
    boolean text = !value.is(Kind.BYTES);
    for (Column column : schema == null ? List.<Column>of() : schema.columns()) {
      if (text && isFor(column) && (printable || column.type().isNested())) {
        return column.type().equals(ColumnType.BINARY) ? bytes : typed(value, column);
      }
    }
    return bytes;
  }

  private boolean isFor(Column column) {
    CellAddress cell = column.cell();
    return cell != null
        && cell.family().equals(family.bytes())
        && cell.qualifier().equals(qualifier);
  }

  private static byte[] typed(Value value, Column column) {
    ColumnVector vector = new ColumnVector(column.type(), 1);
    ByteBuilder encoded = new ByteBuilder();
    try {
      ValueParser.DEFAULT.parse(value.content().view(), vector, 0);
      if (vector.isNull(0)) {
        throw value.expected("a value of the type " + column.type());
      }
      ValueCodec.of(column).encode(vector, 0, encoded);
    } catch (BadValueException e) {
      throw value.mistake(String.valueOf(e.getMessage()));
    }
    return encoded.copy().array();
  }
}
