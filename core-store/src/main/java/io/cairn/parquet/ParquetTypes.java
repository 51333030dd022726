package io.cairn.parquet;

import static org.apache.parquet.schema.LogicalTypeAnnotation.dateType;
import static org.apache.parquet.schema.LogicalTypeAnnotation.decimalType;
import static org.apache.parquet.schema.LogicalTypeAnnotation.intType;
import static org.apache.parquet.schema.LogicalTypeAnnotation.listType;
import static org.apache.parquet.schema.LogicalTypeAnnotation.mapType;
import static org.apache.parquet.schema.LogicalTypeAnnotation.stringType;
import static org.apache.parquet.schema.LogicalTypeAnnotation.timestampType;

import io.cairn.schema.Column;
import io.cairn.schema.ColumnType;
import java.util.List;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Type.Repetition;
import org.apache.parquet.schema.Types;
import org.jspecify.annotations.Nullable;

/** The Parquet schema of a list of columns. */
final class ParquetTypes {
  private static final int MAX_INT_PRECISION = 9;

  private ParquetTypes() {}

  static MessageType of(List<Column> columns) {
    return new MessageType("cairn", columns.stream().map(ParquetTypes::field).toList());
  }

  private static Type field(Column column) {
    return field(
        column.name(),
        column.type(),
        column.isNullable() ? Repetition.OPTIONAL : Repetition.REQUIRED);
  }

  private static Type field(String name, ColumnType type, Repetition repetition) {
    Types.GroupBuilder<GroupType> group = Types.buildGroup(repetition);
    switch (type.kind()) {
      case ARRAY ->
          group
              .as(listType())
              .addField(Types.repeatedGroup().addField(part("element", type, 0)).named("list"));
      case MAP ->
          group
              .as(mapType())
              .addField(
                  Types.repeatedGroup()
                      .addField(field("key", type.keyType(), Repetition.REQUIRED))
                      .addField(part("value", type, 1))
                      .named("key_value"));
      case STRUCT -> {
        for (int i = 0; i < type.parts().size(); i++) {
          group.addField(part(type.fieldNames().get(i), type, i));
        }
      }
      default -> {
        return primitive(name, type, repetition);
      }
    }
    return group.named(name);
  }

  private static Type part(String name, ColumnType whole, int index) {
    return field(name, whole.parts().get(index), Repetition.OPTIONAL);
  }

  private static PrimitiveType primitive(String name, ColumnType type, Repetition repetition) {
    PrimitiveTypeName physical = physical(type);
    return Types.primitive(physical, repetition)
        .length(physical == PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY ? BytesEncoder.DECIMAL_BYTES : 0)
        .as(logical(type))
        .named(name);
  }

  private static PrimitiveTypeName physical(ColumnType type) {
    return switch (type.kind()) {
      case BOOLEAN -> PrimitiveTypeName.BOOLEAN;
      case TINYINT, SMALLINT, INT, DATE -> PrimitiveTypeName.INT32;
      case BIGINT, TIMESTAMP -> PrimitiveTypeName.INT64;
      case FLOAT -> PrimitiveTypeName.FLOAT;
      case DOUBLE -> PrimitiveTypeName.DOUBLE;
      case STRING, BINARY -> PrimitiveTypeName.BINARY;
      case DECIMAL ->
          type.precision() <= MAX_INT_PRECISION
              ? PrimitiveTypeName.INT32
              : type.isLongBacked()
                  ? PrimitiveTypeName.INT64
                  : PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY;
      case ARRAY, MAP, STRUCT -> throw new IllegalArgumentException(type + " is not primitive");
    };
  }

  private static @Nullable LogicalTypeAnnotation logical(ColumnType type) {
    return switch (type.kind()) {
      case TINYINT -> intType(Byte.SIZE, true);
      case SMALLINT -> intType(Short.SIZE, true);
      case DECIMAL -> decimalType(type.scale(), type.precision());
      case STRING -> stringType();
      case DATE -> dateType();
      case TIMESTAMP -> timestampType(true, LogicalTypeAnnotation.TimeUnit.MICROS);
      default -> null;
    };
  }
}
