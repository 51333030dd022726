package io.cairn.spark.engine;

import io.cairn.error.Names;
import io.cairn.error.UsageException;
import io.cairn.schema.Column;
import io.cairn.schema.ColumnType;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.connector.expressions.Expressions;
import org.apache.spark.sql.connector.expressions.NamedReference;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Cairn's types as Spark's, and back. */
public final class SparkTypes {
  private static final List<ColumnType> PLAIN =
      List.of(
          ColumnType.BOOLEAN,
          ColumnType.TINYINT,
          ColumnType.SMALLINT,
          ColumnType.INT,
          ColumnType.BIGINT,
          ColumnType.FLOAT,
          ColumnType.DOUBLE,
          ColumnType.STRING,
          ColumnType.BINARY,
          ColumnType.DATE,
          ColumnType.TIMESTAMP);

  private SparkTypes() {}

  /** Names a column, even if its name has dots or backticks. */
  public static NamedReference reference(Column column) {
    return Expressions.column("`" + column.name().replace("`", "``") + "`");
  }

  public static StructType of(List<Column> columns) {
    return DataTypes.createStructType(columns.stream().map(SparkTypes::field).toList());
  }

  private static StructField field(Column column) {
    return DataTypes.createStructField(column.name(), of(column.type()), column.isNullable());
  }

  public static DataType of(ColumnType type) {
    return switch (type.kind()) {
      case BOOLEAN -> DataTypes.BooleanType;
      case TINYINT -> DataTypes.ByteType;
      case SMALLINT -> DataTypes.ShortType;
      case INT -> DataTypes.IntegerType;
      case BIGINT -> DataTypes.LongType;
      case FLOAT -> DataTypes.FloatType;
      case DOUBLE -> DataTypes.DoubleType;
      case DECIMAL -> DataTypes.createDecimalType(type.precision(), type.scale());
      case STRING -> DataTypes.StringType;
      case BINARY -> DataTypes.BinaryType;
      case DATE -> DataTypes.DateType;
      case TIMESTAMP -> DataTypes.TimestampType;
      case MAP -> DataTypes.createMapType(of(type.keyType()), of(type.valueType()));
      case ARRAY -> DataTypes.createArrayType(of(type.parts().get(0)));
      case STRUCT ->
          DataTypes.createStructType(
              IntStream.range(0, type.parts().size())
                  .mapToObj(
                      i ->
                          DataTypes.createStructField(
                              type.fieldNames().get(i), of(type.parts().get(i)), true))
                  .toList());
    };
  }

  /** The type as which a column is stored. One that cannot be is an error that names the column. */
  public static ColumnType columnType(String column, DataType type) {
    try {
      return columnType(type);
    } catch (UsageException e) {
      throw new UsageException(
          "cannot store column " + Names.quote(column) + ": " + e.getMessage());
    }
  }

  private static ColumnType columnType(DataType type) {
    if (type instanceof DecimalType decimal) {
      return ColumnType.decimal(decimal.precision(), decimal.scale());
    }
    if (type instanceof ArrayType array) {
      return ColumnType.array(columnType(array.elementType()));
    }
    if (type instanceof MapType map) {
      return ColumnType.map(columnType(map.keyType()), columnType(map.valueType()));
    }
    if (type instanceof StructType struct) {
      return ColumnType.struct(
          List.of(struct.fieldNames()),
          Stream.of(struct.fields()).map(field -> columnType(field.dataType())).toList());
    }
    return PLAIN.stream()
        .filter(plain -> of(plain).equals(type))
        .findFirst()
        .orElseThrow(
            () -> new UsageException("Cairn has no type " + type.sql() + "; cast it to another"));
  }
}
