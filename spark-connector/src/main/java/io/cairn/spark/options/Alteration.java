package io.cairn.spark.options;

import static java.util.Objects.requireNonNull;

import io.cairn.cell.ByteString;
import io.cairn.error.Names;
import io.cairn.error.UsageException;
import io.cairn.load.RowOptions;
import io.cairn.schema.Column;
import io.cairn.schema.Schema;
import io.cairn.spark.engine.SparkTypes;
import io.cairn.spark.options.WriteOption.Scope;
import io.cairn.table.Family;
import io.cairn.table.TableDescriptor;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.sql.connector.catalog.TableChange;
import org.apache.spark.sql.connector.catalog.TableChange.AddColumn;
import org.apache.spark.sql.connector.catalog.TableChange.After;
import org.apache.spark.sql.connector.catalog.TableChange.ColumnChange;
import org.apache.spark.sql.connector.catalog.TableChange.ColumnPosition;
import org.apache.spark.sql.connector.catalog.TableChange.DeleteColumn;
import org.apache.spark.sql.connector.catalog.TableChange.RemoveProperty;
import org.apache.spark.sql.connector.catalog.TableChange.RenameColumn;
import org.apache.spark.sql.connector.catalog.TableChange.SetProperty;
import org.apache.spark.sql.connector.catalog.TableChange.UpdateColumnComment;
import org.apache.spark.sql.connector.catalog.TableChange.UpdateColumnNullability;
import org.apache.spark.sql.connector.catalog.TableChange.UpdateColumnPosition;
import org.jspecify.annotations.Nullable;

/**
 * ALTER TABLE. No change touches a file: a column keeps its cell under any name and in any place.
 */
public final class Alteration {
  private final TableDescriptor before;
  private final List<Column> columns = new ArrayList<>();
  private final List<Column> dropped;
  private final Map<String, String> properties;

  /** For columns that are still to be added. */
  private final Map<String, String> familiesOfColumns;

  private List<Family> families;
  private String key = "";

  private Alteration(TableDescriptor before) {
    this.before = before;
    this.dropped = new ArrayList<>(before.dropped());
    this.properties = new HashMap<>(before.properties());
    this.familiesOfColumns = WriteOptions.keptBy(before).families().ofColumns();
    this.families = before.families();
    if (before.schema() != null) {
      columns.addAll(before.schema().columns());
      key = before.schema().keyText();
    }
  }

  public static TableDescriptor apply(TableDescriptor table, TableChange... changes) {
    Alteration alteration = new Alteration(table);
    Map<String, String> settings = new HashMap<>();
    for (TableChange change : changes) {
      if (change instanceof SetProperty set) {
        settings.put(set.property(), set.value());
      } else if (change instanceof RemoveProperty unset) {
        alteration.unset(WriteOptions.propertyName(unset.property()), settings);
      } else if (change instanceof ColumnChange ofColumn && table.schema() != null) {
        alteration.change(ofColumn);
      } else {
        throw new UsageException("this table can change only its properties and typed columns");
      }
    }
    WriteOptions given = WriteOptions.ofProperties(settings);
    alteration.set(given);
    return TableDefinition.checked(given.applyIndexes(alteration.descriptor()));
  }

  private TableDescriptor descriptor() {
    TableProperties.putFamilies(familiesOfColumns, properties);
    Schema schema = before.schema() == null ? null : Schema.of(columns, key);
    return new TableDescriptor(schema, families, dropped, properties);
  }

  private void set(WriteOptions settings) {
    settings.refuse(Scope.REGIONS, "is set when a table is created or written, not by ALTER TABLE");
    if (settings.has(WriteOption.KEY)) {
      throw new UsageException("the key cannot be changed; REPLACE TABLE can give another");
    }
    settings
        .families()
        .ofColumns()
        .forEach(
            (name, family) -> {
              if (find(name) >= 0) {
                TableDefinition.checkFamily(columns.get(find(name)), family);
              } else {
                familiesOfColumns.put(name, family);
                addFamily(family);
              }
            });
    families = settings.families().applyTo(families);
    properties.putAll(settings.notesAnd(Scope.ROWS));
    properties.putAll(settings.upkeep());
  }

  /** A family's setting goes back to its default. */
  private void unset(String name, Map<String, String> settings) {
    if (name.equals(WriteOption.KEY.toString())) {
      throw new UsageException("a table cannot do without its key");
    }
    if (name.equals(WriteOption.FAMILY.toString())) {
      familiesOfColumns.clear();
    }
    if (name.equals(WriteOption.INDEX.toString())) {
      settings.put(name, "");
    }
    properties.remove(name);
    FamilyOptions.DEFAULTS.forEach(
        (setting, usual) -> {
          if (!WriteOptions.isNote(name) && ("." + name).endsWith("." + setting)) {
            settings.put(name, usual.toString());
          }
        });
  }

  /** A new family begins with the settings of the first. */
  private void addFamily(String name) {
    if (families.stream().noneMatch(family -> family.name().equals(name))) {
      families =
          Stream.concat(families.stream(), Stream.of(families.get(0).withName(name))).toList();
    }
  }

  private void change(ColumnChange change) {
    String name = String.join(".", change.fieldNames());
    if (change.fieldNames().length > 1) {
      throw new UsageException(
          "cannot change " + Names.quote(name) + ": a nested value is one cell");
    }
    if (change instanceof AddColumn add) {
      add(name, add);
    } else if (change instanceof DeleteColumn delete) {
      if (find(name) >= 0 || !Boolean.TRUE.equals(delete.ifExists())) {
        drop(Schema.indexOf(columns, name));
      }
    } else {
      change(Schema.indexOf(columns, name), change);
    }
  }

  private void change(int position, ColumnChange change) {
    Column column = columns.get(position);
    if (change instanceof RenameColumn rename) {
      rename(position, rename.newName());
    } else if (change instanceof UpdateColumnComment comment) {
      properties.put(TableProperties.COMMENT_OF + column.name(), comment.newComment());
    } else if (change instanceof UpdateColumnPosition move) {
      place(columns.remove(position), move.position());
    } else if (!(change instanceof UpdateColumnNullability nulls)) {
      throw new UsageException(
          "column %s can change only its name, place and comment"
              .formatted(Names.quote(column.name())));
    } else if (nulls.nullable() == column.isKey()) {
      throw cannotForbidNull(column.name());
    }
  }

  private void add(String name, AddColumn add) {
    if (!add.isNullable()) {
      throw cannotForbidNull(name);
    }
    ByteString family = TableDefinition.familyOf(name, familiesOfColumns);
    familiesOfColumns.remove(name);
    addFamily(family.toUtf8());
    place(
        descriptor().freshColumn(name, SparkTypes.columnType(name, add.dataType()), family),
        add.position());
    if (add.comment() != null) {
      properties.put(TableProperties.COMMENT_OF + name, add.comment());
    }
  }

  private void place(Column column, @Nullable ColumnPosition position) {
    int at = position == null ? columns.size() : 0;
    columns.add(
        position instanceof After after ? Schema.indexOf(columns, after.column()) + 1 : at, column);
  }

  private void drop(int position) {
    Column column = columns.get(position);
    RowOptions rows = WriteOptions.keptBy(descriptor()).rows();
    String name = column.name();
    if (column.isKey()
        || name.equalsIgnoreCase(rows.latestColumn())
        || name.equalsIgnoreCase(rows.timestampColumn())) {
      throw new UsageException(
          "cannot drop column %s: %s names it"
              .formatted(Names.quote(name), column.isKey() ? "the key" : "a table property"));
    }
    dropped.add(columns.remove(position));
    properties.remove(TableProperties.COMMENT_OF + name);
  }

  private void rename(int position, String name) {
    TableDescriptor table = descriptor();
    RowOptions rows = WriteOptions.keptBy(table).rows();
    Column column = columns.get(position);
    columns.set(position, new Column(name, column.type(), column.cell()));
    key = new Schema(columns, requireNonNull(table.schema()).key()).keyText();

    if (column.name().equalsIgnoreCase(rows.latestColumn())) {
      properties.put(RowOptions.DUPLICATES, "latest:" + name);
    }
    if (column.name().equalsIgnoreCase(rows.timestampColumn())) {
      properties.put(RowOptions.TIMESTAMP_COLUMN, name);
    }
    String comment = properties.remove(TableProperties.COMMENT_OF + column.name());
    if (comment != null) {
      properties.put(TableProperties.COMMENT_OF + name, comment);
    }
  }

  private int find(String name) {
    return Schema.find(columns, name);
  }

  public static UsageException cannotForbidNull(String column) {
    return new UsageException(
        "column %s: the key's columns are NOT NULL, and no others can be"
            .formatted(Names.quote(column)));
  }
}
