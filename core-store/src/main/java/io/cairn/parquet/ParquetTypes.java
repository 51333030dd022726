package io.cairn.parquet;

import static org.apache.parquet.schema.LogicalTypeAnnotation.dateType;
import static org.apache.parquet.schema.LogicalTypeAnnotation.decimalType;
import static org.apache.parquet.schema.LogicalTypeAnnotation.intType;
import static org.apache.parquet.schema.LogicalTypeAnnotation.mapType;
import static org.apache.parquet.schema.LogicalTypeAnnotation.stringType;
import static org.apache.parquet.schema.LogicalTypeAnnotation.timestampType;

import io.cairn.schema.Column;
import io.cairn.schema.ColumnType;
import java.util.List;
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
    ColumnType type = column.type();
    if (!type.isMap()) {
      return primitive(
          column.name(), type, column.isKey() ? Repetition.REQUIRED : Repetition.OPTIONAL);
    }
    Type entry =
        Types.repeatedGroup()
            .addField(primitive("key", type.keyType(), Repetition.REQUIRED))
            .addField(primitive("value", type.valueType(), Repetition.OPTIONAL))
            .named("key_value");
    return Types.requiredGroup().as(mapType()).addField(entry).named(column.name());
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
      case MAP -> throw new IllegalArgumentException("a map is not primitive");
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
