package io.cairn.spark.options;

import static java.util.Objects.requireNonNull;

import io.cairn.cell.ByteString;
import io.cairn.error.Names;
import io.cairn.error.UsageException;
import io.cairn.load.RowOptions;
import io.cairn.schema.Column;
import io.cairn.schema.ColumnType;
import io.cairn.schema.Ddl;
import io.cairn.schema.Schema;
import io.cairn.spark.engine.SparkTypes;
import io.cairn.spark.options.WriteOption.Scope;
import io.cairn.table.Family;
import io.cairn.table.Indexes;
import io.cairn.table.TableDescriptor;
import io.cairn.upkeep.Setting;
import io.cairn.write.TimestampColumn;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Turns Spark's columns and properties into a table's descriptor. */
public final class TableDefinition {
  private TableDefinition() {}

  /**
   * A new table.
   *
   * @param settings its layout and its families' settings
   * @param kept what it keeps as properties, besides its columns' comments
   * @param replaced a table whose key, families and properties stand where nothing else is said
   */
  public static TableDescriptor define(
      StructType rows,
      WriteOptions settings,
      Map<String, String> kept,
      @Nullable TableDescriptor replaced) {
    Schema schema = schemaOf(rows, settings, replaced == null ? null : replaced.schema());
    List<Family> old = replaced == null ? List.of() : replaced.families();
    List<Family> families =
        TableDescriptor.of(schema).families().stream()
            .map(f -> old.stream().filter(o -> o.name().equals(f.name())).findAny().orElse(f))
            .toList();

    Map<String, String> properties = new HashMap<>();
    if (replaced != null) {
      properties.putAll(WriteOptions.keptBy(replaced).notesAnd(Scope.ROWS));
      properties.putAll(Setting.among(replaced.properties()));
    }
    properties.putAll(settings.upkeep());
    properties.putAll(kept);
    for (StructField field : rows.fields()) {
      if (field.getComment().isDefined()) {
        properties.put(TableProperties.COMMENT_OF + field.name(), field.getComment().get());
      }
    }
    TableDescriptor table =
        new TableDescriptor(schema, settings.families().applyTo(families), List.of(), properties);
    return checked(
        settings.applyIndexes(replaced == null ? table : Indexes.inherit(table, replaced)));
  }

  public static Schema schemaOf(StructType rows, WriteOptions settings, @Nullable Schema replaced) {
    Map<String, String> families = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    if (replaced != null) {
      families.putAll(TableProperties.familiesOfColumns(replaced));
    }
    families.putAll(settings.families().ofColumns());

    List<Column> columns = new ArrayList<>();
    for (StructField field : rows.fields()) {
      ColumnType type = SparkTypes.columnType(field.name(), field.dataType());
      columns.add(Column.of(field.name(), type, familyOf(field.name(), families)));
    }
    if (columns.isEmpty()) {
      throw new UsageException("a table needs at least one column");
    }
    settings.families().ofColumns().keySet().forEach(name -> Schema.indexOf(columns, name));

    String key = settings.text(WriteOption.KEY);
    if (key == null && replaced == null) {
      throw new UsageException(
          "a new table needs a key: name the columns that identify a row in the option or table"
              + " property 'key', such as 'key' = "
              + Names.quote(Ddl.likelyKey(columns)));
    }
    return Schema.of(columns, key == null ? requireNonNull(replaced).keyText() : key);
  }

  static ByteString familyOf(String column, Map<String, String> families) {
    String family = families.get(column);
    return family == null ? Column.DEFAULT_FAMILY : ByteString.utf8(family);
  }

  /** Refuses defaults that no write could use. */
  static TableDescriptor checked(TableDescriptor table) {
    Schema schema = table.schema();
    RowOptions rows = WriteOptions.keptBy(table).rows();
    if (schema != null && rows.latestColumn() != null) {
      schema.indexOf(rows.latestColumn());
    }
    if (schema != null && rows.timestampColumn() != null) {
      Column column = schema.column(schema.indexOf(rows.timestampColumn()));
      TimestampColumn.check(column.name(), column.type());
    }
    return table;
  }

  /**
   * The same job must work a second time, so settings that agree with the table are let through.
   */
  public static void checkAgrees(TableDescriptor table, WriteOptions options) {
    Schema schema = requireNonNull(table.schema());
    String key = options.text(WriteOption.KEY);
    if (key != null && !Schema.of(schema.columns(), key).key().equals(schema.key())) {
      throw new UsageException(
          "the table's key is %s, and cannot be changed to %s"
              .formatted(Names.quote(schema.keyText()), Names.quote(key)));
    }
    options
        .families()
        .ofColumns()
        .forEach((name, family) -> checkFamily(schema.column(schema.indexOf(name)), family));
    Indexes.checkAgree(table, options.applyIndexes(table));
    if (!options.families().applyTo(table.families()).equals(table.families())) {
      throw new UsageException(
          "the table has other family settings than these options; ALTER TABLE changes them");
    }
  }

  static void checkFamily(Column column, String family) {
    if (!column.isKey() && !column.address().family().toUtf8().equals(family)) {
      throw new UsageException(
          "column %s is in family %s, and cannot be moved"
              .formatted(
                  Names.quote(column.name()), Names.quote(column.address().family().toUtf8())));
    }
  }
}
