package io.cairn.spark.options;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.cairn.schema.Column;
import io.cairn.schema.Schema;
import io.cairn.table.Indexes;
import io.cairn.table.TableDescriptor;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/** A table's descriptor as the columns and properties that Spark shows. */
public final class TableProperties {
  /** The descriptor keeps a column's comment under this prefix and its name. */
  static final String COMMENT_OF = "comment.";

  private TableProperties() {}

  /** A table's columns with their comments. */
  public static StructType describe(StructType rows, TableDescriptor table) {
    return DataTypes.createStructType(
        Stream.of(rows.fields())
            .map(
                field -> {
                  String comment = table.properties().get(COMMENT_OF + field.name());
                  return comment == null ? field : field.withComment(comment);
                })
            .toList());
  }

  /** The properties that would make such a table again, apart from its splits. */
  public static Map<String, String> of(TableDescriptor table) {
    Map<String, String> properties = new TreeMap<>(table.properties());
    properties.keySet().removeIf(name -> name.startsWith(COMMENT_OF));

    Schema schema = table.schema();
    Map<String, String> families = WriteOptions.keptBy(table).families().ofColumns();
    if (schema != null) {
      properties.put(WriteOption.KEY.toString(), schema.keyText());
      families.putAll(familiesOfColumns(schema));
    }
    if (!Indexes.columnsOf(table).isEmpty()) {
      properties.put(WriteOption.INDEX.toString(), Indexes.textOf(table));
    }
    putFamilies(families, properties);

    List<Map<WriteOption, Object>> settings =
        table.families().stream().map(FamilyOptions::settingsOf).toList();
    FamilyOptions.DEFAULTS.forEach(
        (setting, usual) -> {
          boolean shared = settings.stream().map(of -> of.get(setting)).distinct().count() == 1;
          for (int i = 0; i < settings.size(); i++) {
            Object value = requireNonNull(settings.get(i).get(setting));
            String own = FamilyOptions.nameFor(table.families().get(i).name(), setting);
            if (!value.equals(usual)) {
              properties.put(
                  shared ? setting.toString() : own, value.toString().toLowerCase(Locale.ROOT));
            }
          }
        });
    return properties;
  }

  /** Sets the property {@code family}, or removes it if there is nothing to say. */
  static void putFamilies(Map<String, String> familiesOfColumns, Map<String, String> properties) {
    properties.remove(WriteOption.FAMILY.toString());
    if (!familiesOfColumns.isEmpty()) {
      properties.put(
          WriteOption.FAMILY.toString(),
          familiesOfColumns.entrySet().stream()
              .map(pair -> pair.getKey() + "=" + pair.getValue())
              .collect(joining(",")));
    }
  }

  /** Only of the columns that are outside the default family. */
  static Map<String, String> familiesOfColumns(Schema schema) {
    Map<String, String> families = new HashMap<>();
    for (Column column : schema.columns()) {
      if (!column.isKey() && !column.address().family().equals(Column.DEFAULT_FAMILY)) {
        families.put(column.name(), column.address().family().toUtf8());
      }
    }
    return families;
  }
}
