package io.cairn.spark;

import io.cairn.schema.Column;
import io.cairn.schema.ColumnType;
import java.util.List;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Cairn's types as Spark's. */
final class SparkTypes {
  private SparkTypes() {}

  static StructType of(List<Column> columns) {
    return DataTypes.createStructType(columns.stream().map(SparkTypes::field).toList());
  }

  private static StructField field(Column column) {
    boolean nullable = !column.isKey() && !column.type().isMap();
    return DataTypes.createStructField(column.name(), of(column.type()), nullable);
  }

  static DataType of(ColumnType type) {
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
    };
  }
}
