package io.cairn.it.benchmark.store;

import io.cairn.schema.Column;
import io.cairn.schema.ColumnType;
import io.cairn.schema.Schema;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.hbase.util.Bytes;

/** A column outside the key, as HBase's users encode it. */
final class Field {
  final String name;
  final String family;
  final byte[] familyBytes;
  final byte[] qualifier;

  /** Its place in a line of the input. */
  final int position;

  private final ColumnType.Kind kind;

  private Field(Column column, int position) {
    this.name = column.name();
    this.family = column.address().family().toUtf8();
    this.familyBytes = Bytes.toBytes(family);
    this.qualifier = Bytes.toBytes(name);
    this.position = position;
    this.kind = column.type().kind();
  }

  /** In the order in which reads return them. */
  static List<Field> allOf(Schema schema) {
    return IntStream.range(1, schema.size())
        .mapToObj(position -> new Field(schema.column(position), position))
        .sorted(Comparator.<Field, String>comparing(it -> it.family).thenComparing(it -> it.name))
        .toList();
  }

  byte[] encode(String text) {
    return switch (kind) {
      case BOOLEAN -> Bytes.toBytes(Boolean.parseBoolean(text));
      case TINYINT -> new byte[] {Byte.parseByte(text)};
      case INT -> Bytes.toBytes(Integer.parseInt(text));
      case BIGINT -> Bytes.toBytes(Long.parseLong(text));
      case DOUBLE -> Bytes.toBytes(Double.parseDouble(text));
      default -> Bytes.toBytes(text);
    };
  }

  Object decode(byte[] bytes, int offset, int length) {
    return switch (kind) {
      case BOOLEAN -> (Object) (bytes[offset] != 0);
      case TINYINT -> (Object) bytes[offset];
      case INT -> (Object) Bytes.toInt(bytes, offset);
      case BIGINT -> (Object) Bytes.toLong(bytes, offset);
      case DOUBLE -> (Object) Bytes.toDouble(bytes, offset);
      default -> Bytes.toString(bytes, offset, length);
    };
  }
}
