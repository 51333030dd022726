package io.cairn.input;

import io.cairn.error.UsageException;
import io.cairn.schema.ColumnType;
import io.cairn.schema.ColumnVector;
import java.io.IOException;
import java.time.ZoneId;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.ListLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.MapKeyValueTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.MapLogicalTypeAnnotation;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Type.Repetition;

/** A field of a Parquet schema, which puts its values together from the entries of its leaves. */
sealed interface ParquetField permits FlatField, NestedField {
  ColumnType type();

  /** Moves to the start of a row group, taking the pages of each leaf. */
  void start(Iterator<ColumnPages> pages) throws IOException;

  void skipRows(long rows) throws IOException;

  /** Reads a value into a row that is NULL. */
  void read(ColumnVector into, int row) throws IOException;

  /**
   * A column of a file.
   *
   * @param faults hears of each value that its type cannot hold
   * @throws UsageException if there is no type for it
   */
  static ParquetField of(Type column, ZoneId zone, Consumer<String> faults) {
    Builder builder = new Builder(zone, faults);
    return column.isPrimitive() && !column.isRepetition(Repetition.REPEATED)
        ? new FlatField(builder.values(column), faults)
        : builder.field(column, 0, 0);
  }

  /** Follows the format's rules for lists and maps, those for older writers included. */
  record Builder(ZoneId zone, Consumer<String> faults) {
    ParquetValues values(Type primitive) {
      ParquetValues values = ParquetValues.of(primitive.asPrimitiveType(), zone);
      if (values == null) {
        throw new UsageException("it has values of " + primitive.getLogicalTypeAnnotation());
      }
      return values;
    }

    /** The levels are those of what holds the field. */
    NestedField field(Type type, int definition, int repetition) {
      if (type.isRepetition(Repetition.REPEATED)) {
        return array(body(type, definition + 1, repetition + 1), definition, repetition);
      }
      return body(type, definition + (type.isRepetition(Repetition.OPTIONAL) ? 1 : 0), repetition);
    }

    /** The levels are those of a value that is there. */
    private NestedField body(Type type, int definition, int repetition) {
      if (type.isPrimitive()) {
        return new NestedField.Leaf(values(type), faults);
      }
      GroupType group = type.asGroupType();
      LogicalTypeAnnotation logical = group.getLogicalTypeAnnotation();
      boolean isMap =
          logical instanceof MapLogicalTypeAnnotation
              || logical instanceof MapKeyValueTypeAnnotation;
      if (!(isMap || logical instanceof ListLogicalTypeAnnotation)
          || group.getFieldCount() != 1
          || !group.getType(0).isRepetition(Repetition.REPEATED)) {
        List<NestedField> fields = fields(group, definition, repetition);
        ColumnType struct =
            ColumnType.struct(
                group.getFields().stream().map(Type::getName).toList(),
                fields.stream().map(NestedField::type).toList());
        return new NestedField.Group(struct, fields, definition, repetition, faults);
      }
      Type entry = group.getType(0);
      int width = entry.isPrimitive() ? 0 : entry.asGroupType().getFieldCount();
      if (isMap && width == 2) {
        List<NestedField> sides = fields(entry.asGroupType(), definition + 1, repetition + 1);
        ColumnType map = ColumnType.map(sides.get(0).type(), sides.get(1).type());
        return new NestedField.Group(map, sides, definition, repetition + 1, faults);
      }
      boolean isElement =
          width != 1
              || entry.asGroupType().getType(0).isRepetition(Repetition.REPEATED)
              || entry.getName().equals("array")
              || entry.getName().equals(group.getName() + "_tuple");
      NestedField element =
          isElement
              ? body(entry, definition + 1, repetition + 1)
              : field(entry.asGroupType().getType(0), definition + 1, repetition + 1);
      return array(element, definition, repetition);
    }

    private List<NestedField> fields(GroupType group, int definition, int repetition) {
      return group.getFields().stream().map(type -> field(type, definition, repetition)).toList();
    }

    private NestedField array(NestedField element, int definition, int repetition) {
      return new NestedField.Group(
          ColumnType.array(element.type()), List.of(element), definition, repetition + 1, faults);
    }
  }
}
