package io.cairn.schema;

import io.cairn.error.Names;
import io.cairn.error.UsageException;
import java.util.ArrayList;
import java.util.List;

/** Reads a table's key: {@code caller, start desc}. */
final class KeySyntax {
  private KeySyntax() {}

  static RowKey parse(String text, List<Column> columns) {
    Tokens tokens = new Tokens("key", text);
    List<KeyPart> parts = new ArrayList<>();
    boolean last;
    do {
      String name = tokens.name("a column name");
      int column = Schema.indexOf(columns, name);
      if (parts.stream().anyMatch(part -> part.column() == column)) {
        throw new UsageException("the key names column " + Names.quote(name) + " twice");
      }
      boolean descending = !tokens.accept("asc") && tokens.accept("desc");
      last = !tokens.accept(',');
      parts.add(OrderedPart.of(column, columns.get(column).type(), descending, last));
    } while (!last);
    tokens.expectEnd();
    return new RowKey(parts);
  }
}
