package io.cairn.cli.shell;

import io.cairn.cell.ByteView;
import io.cairn.cell.Utf8Validator;
import io.cairn.cli.shell.syntax.Value;
import io.cairn.schema.BadValueException;
import io.cairn.schema.ColumnType;
import io.cairn.schema.ColumnVector;
import io.cairn.schema.ValueCodec;
import io.cairn.schema.ValueFormat;
import java.util.Arrays;
import java.util.Optional;

/** Ways to print bytes, under the names of the methods of HBase's {@code Bytes}. */
enum Formatter {
  BINARY("toStringBinary", ColumnType.BINARY),
  TEXT("toString", ColumnType.STRING),
  BOOLEAN("toBoolean", ColumnType.BOOLEAN),
  SHORT("toShort", ColumnType.SMALLINT),
  INT("toInt", ColumnType.INT),
  LONG("toLong", ColumnType.BIGINT),
  FLOAT("toFloat", ColumnType.FLOAT),
  DOUBLE("toDouble", ColumnType.DOUBLE);

  private final String method;

  @SuppressWarnings("ImmutableEnumChecker") // It is immutable.
  private final ColumnType type;

  Formatter(String method, ColumnType type) {
    this.method = method;
    this.type = type;
  }

  static Optional<Formatter> find(String name) {
    String method = name.replace("c(org.apache.hadoop.hbase.util.Bytes).", "");
    return Arrays.stream(values()).filter(it -> it.method.equals(method)).findFirst();
  }

  static Formatter of(Value name) {
    return find(name.word())
        .orElseThrow(
            () -> name.unknown("formatter", Arrays.stream(values()).map(it -> it.method).toList()));
  }

  /** Bytes that are no value of the type are shown as bytes. */
  String format(ByteView bytes) {
    if (this == BINARY) {
      return bytes.toString();
    } else if (this == TEXT) {
      return new Utf8Validator().isValid(bytes) ? bytes.toUtf8() : bytes.toString();
    }
    try {
      ColumnVector value = new ColumnVector(type, 1);
      new ValueCodec(type, ValueFormat.CAIRN).decode(bytes, value, 0);
      return String.valueOf(value.getObject(0));
    } catch (BadValueException e) {
      return bytes.toString();
    }
  }
}
