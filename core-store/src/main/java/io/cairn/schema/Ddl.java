package io.cairn.schema;

import static java.util.stream.Collectors.joining;

import io.cairn.cell.ByteString;
import java.util.ArrayList;
import java.util.List;

/** Columns as text: {@code id string, charge decimal(10,2), note string family extra}. */
public final class Ddl {
  private Ddl() {}

  /** Reads columns, each with a cell; {@link Schema#of} moves some into the key. */
  public static List<Column> parse(String text) {
    Tokens tokens = new Tokens("schema", text);
    List<Column> columns = new ArrayList<>();
    do {
      String name = tokens.name("a column name");
      ColumnType type = tokens.type();
      columns.add(
          tokens.accept("family")
              ? Column.of(name, type, ByteString.utf8(tokens.name("a family name")))
              : Column.of(name, type));
    } while (tokens.accept(','));
    tokens.expectEnd();
    return columns;
  }

  /** Reads no or more column names with commas between them; errors call them {@code subject}. */
  public static List<String> parseNames(String subject, String text) {
    Tokens tokens = new Tokens(subject, text);
    List<String> names = new ArrayList<>();
    if (!tokens.atEnd()) {
      do {
        names.add(tokens.name("a column name"));
      } while (tokens.accept(','));
    }
    tokens.expectEnd();
    return names;
  }

  public static String format(List<Column> columns) {
    return columns.stream().map(Ddl::format).collect(joining(", "));
  }

  /** A column's name as it is written in a schema or a key. */
  public static String quote(String name) {
    return Tokens.quote(name);
  }

  /** A key to suggest for these columns. */
  public static String likelyKey(List<Column> columns) {
    List<String> names = columns.stream().map(Column::name).toList();
    return quote(
        names.stream()
            .filter(name -> name.matches("(?i)(.*_)?(id|key|uuid|code)"))
            .findFirst()
            .orElse(names.get(0)));
  }

  private static String format(Column column) {
    String text = quote(column.name()) + " " + column.type();
    return column.isKey() || column.address().family().equals(Column.DEFAULT_FAMILY)
        ? text
        : text + " family " + quote(column.address().family().toUtf8());
  }
}
