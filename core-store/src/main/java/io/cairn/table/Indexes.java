package io.cairn.table;

import static java.util.stream.Collectors.joining;

import io.cairn.error.Names;
import io.cairn.error.UsageException;
import io.cairn.index.Index;
import io.cairn.schema.Column;
import io.cairn.schema.Ddl;
import io.cairn.schema.Schema;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The table setting {@code index}: the columns that have a secondary index. */
public final class Indexes {
  private Indexes() {}

  /** The indexed columns, in the order of the schema. */
  public static List<Column> columnsOf(TableDescriptor table) {
    return columns(table.schema()).stream()
        .filter(
            column ->
                table.families().stream().anyMatch(family -> family.indexOn(column).isPresent()))
        .toList();
  }

  /** The value of the setting: names with commas between them, or nothing. */
  public static String textOf(TableDescriptor table) {
    return columnsOf(table).stream().map(column -> Ddl.quote(column.name())).collect(joining(", "));
  }

  /** The table with an index on the columns that a value of the setting names, and on no other. */
  public static TableDescriptor set(TableDescriptor table, String text) {
    return set(
        table, Ddl.parseNames("index", text).stream().map(name -> find(table, name)).toList());
  }

  /** The table with an index on these of its columns, and on no other. */
  public static TableDescriptor set(TableDescriptor table, Collection<Column> columns) {
    columns.forEach(Index::of);
    List<Family> families =
        table.families().stream()
            .map(family -> indexing(family, table.schema(), columns::contains))
            .toList();
    return new TableDescriptor(table.schema(), families, table.dropped(), table.properties());
  }

  /**
   * A table that replaces another takes its indexes, on the columns that have the same names.
   *
   * @hidden
   */
  public static TableDescriptor inherit(TableDescriptor table, TableDescriptor replaced) {
    List<Column> before = columnsOf(replaced);
    return set(
        table,
        columns(table.schema()).stream()
            .filter(Index::isPossibleOn)
            .filter(column -> Schema.find(before, column.name()) >= 0)
            .toList());
  }

  /**
   * The same job must work a second time, so a write may repeat the setting, but not change it.
   *
   * @hidden
   */
  public static void checkAgree(TableDescriptor table, TableDescriptor asked) {
    if (!columnsOf(table).equals(columnsOf(asked))) {
      throw new UsageException(
          "the table's setting index is %s, and a write cannot make it %s: 'cairn index' can"
              .formatted(Names.quote(textOf(table)), Names.quote(textOf(asked))));
    }
  }

  /**
   * A column that is to have an index, or to lose one.
   *
   * @hidden
   */
  public static Column find(TableDescriptor table, String name) {
    Schema schema = table.schema();
    if (schema == null) {
      throw new UsageException("an index needs a typed column, and this table holds raw cells");
    }
    return schema.column(schema.indexOf(name));
  }

  /** An index ends with its column. */
  static Family withoutOrphans(Family family, @Nullable Schema schema) {
    return indexing(family, schema, column -> family.indexOn(column).isPresent());
  }

  private static Family indexing(Family family, @Nullable Schema schema, Predicate<Column> wanted) {
    return family.withIndexes(
        columns(schema).stream()
            .filter(column -> isIn(family, column) && wanted.test(column))
            .map(Index::of)
            .toList());
  }

  private static boolean isIn(Family family, Column column) {
    return !column.isKey() && column.address().family().equals(family.bytes());
  }

  private static List<Column> columns(@Nullable Schema schema) {
    return schema == null ? List.of() : schema.columns();
  }
}
