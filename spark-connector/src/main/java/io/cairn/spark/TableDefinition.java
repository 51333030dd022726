package io.cairn.spark;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.cairn.cell.ByteString;
import io.cairn.error.Names;
import io.cairn.error.UsageException;
import io.cairn.hfile.HFileOptions;
import io.cairn.load.RowOptions;
import io.cairn.schema.Column;
import io.cairn.schema.ColumnType;
import io.cairn.schema.Schema;
import io.cairn.spark.WriteOption.Scope;
import io.cairn.table.Family;
import io.cairn.table.Indexes;
import io.cairn.table.TableDescriptor;
import io.cairn.upkeep.Setting;
import io.cairn.write.TimestampColumn;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Turns Spark's columns and properties into a table's descriptor, and back. */
final class TableDefinition {
  /** The descriptor keeps a column's comment under this prefix and its name. */
  static final String COMMENT_OF = "comment.";

  private TableDefinition() {}

  /**
   * A new table.
   *
   * @param settings its layout and its families' settings
   * @param kept what it keeps as properties, besides its columns' comments
   * @param replaced a table whose key, families and properties stand where nothing else is said
   */
  static TableDescriptor define(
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
        properties.put(COMMENT_OF + field.name(), field.getComment().get());
      }
    }
    TableDescriptor table =
        new TableDescriptor(schema, settings.applyTo(families), List.of(), properties);
    return checked(
        settings.applyIndexes(replaced == null ? table : Indexes.inherit(table, replaced)));
  }

  static Schema schemaOf(StructType rows, WriteOptions settings, @Nullable Schema replaced) {
    Map<String, String> families = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    if (replaced != null) {
      families.putAll(familiesOfColumns(replaced));
    }
    families.putAll(settings.familiesOfColumns());

    List<Column> columns = new ArrayList<>();
    for (StructField field : rows.fields()) {
      ColumnType type = SparkTypes.columnType(field.name(), field.dataType());
      columns.add(Column.of(field.name(), type, familyOf(field.name(), families)));
    }
    if (columns.isEmpty()) {
      throw new UsageException("a table needs at least one column");
    }
    settings.familiesOfColumns().keySet().forEach(name -> Schema.indexOf(columns, name));

    String key = settings.text(WriteOption.KEY);
    if (key == null && replaced == null) {
      throw new UsageException(
          "a new table needs a key: name the columns that identify a row in the option or table"
              + " property 'key', such as 'key' = "
              + Names.quote(Schema.likelyKey(columns)));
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
  static void checkAgrees(TableDescriptor table, WriteOptions options) {
    Schema schema = requireNonNull(table.schema());
    String key = options.text(WriteOption.KEY);
    if (key != null && !Schema.of(schema.columns(), key).key().equals(schema.key())) {
      throw new UsageException(
          "the table's key is %s, and cannot be changed to %s"
              .formatted(Names.quote(schema.keyText()), Names.quote(key)));
    }
    options
        .familiesOfColumns()
        .forEach((name, family) -> checkFamily(schema.column(schema.indexOf(name)), family));
    Indexes.checkAgree(table, options.applyIndexes(table));
    if (!options.applyTo(table.families()).equals(table.families())) {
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

  /** A table's columns with their comments. */
  static StructType describe(StructType rows, TableDescriptor table) {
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
  static Map<String, String> propertiesOf(TableDescriptor table) {
    Map<String, String> properties = new TreeMap<>(table.properties());
    properties.keySet().removeIf(name -> name.startsWith(COMMENT_OF));

    Schema schema = table.schema();
    Map<String, String> families = WriteOptions.keptBy(table).familiesOfColumns();
    if (schema != null) {
      properties.put(WriteOption.KEY.toString(), schema.keyText());
      families.putAll(familiesOfColumns(schema));
    }
    if (!Indexes.columnsOf(table).isEmpty()) {
      properties.put(WriteOption.INDEX.toString(), Indexes.textOf(table));
    }
    putFamilies(families, properties);

    List<Map<WriteOption, Object>> settings =
        table.families().stream().map(TableDefinition::settingsOf).toList();
    settingsOf(Family.named("d"))
        .forEach(
            (setting, usual) -> {
              boolean shared = settings.stream().map(of -> of.get(setting)).distinct().count() == 1;
              for (int i = 0; i < settings.size(); i++) {
                Object value = requireNonNull(settings.get(i).get(setting));
                String own = WriteOptions.nameFor(table.families().get(i).name(), setting);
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
  private static Map<String, String> familiesOfColumns(Schema schema) {
    Map<String, String> families = new HashMap<>();
    for (Column column : schema.columns()) {
      if (!column.isKey() && !column.address().family().equals(Column.DEFAULT_FAMILY)) {
        families.put(column.name(), column.address().family().toUtf8());
      }
    }
    return families;
  }

  static Map<WriteOption, Object> settingsOf(Family family) {
    HFileOptions files = family.options();
    return Map.of(
        WriteOption.COMPRESSION,
        files.compression(),
        WriteOption.ZSTD_FRAMING,
        files.zstdFraming(),
        WriteOption.BLOCK_ENCODING,
        files.encoding(),
        WriteOption.BLOOM,
        files.bloom(),
        WriteOption.BLOOM_PREFIX_LENGTH,
        files.bloomPrefixLength(),
        WriteOption.BLOCK_SIZE,
        files.blockSize(),
        WriteOption.VERSIONS,
        family.retention().versions(),
        WriteOption.TTL,
        family.retention().ttlSeconds(),
        WriteOption.IN_MEMORY,
        family.inMemory());
  }
}
