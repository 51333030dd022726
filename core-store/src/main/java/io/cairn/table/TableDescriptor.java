package io.cairn.table;

import io.cairn.cell.ByteString;
import io.cairn.error.UsageException;
import io.cairn.schema.Column;
import io.cairn.schema.Schema;
import java.io.Serializable;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a table holds. One without a schema holds plain cells. Every typed write leaves a cell for
 * each of its rows in the first family.
 */
public record TableDescriptor(@Nullable Schema schema, List<Family> families)
    implements Serializable {

  public TableDescriptor {
    families = List.copyOf(families);
    List<String> names = families.stream().map(Family::name).toList();
    if (names.isEmpty() || Set.copyOf(names).size() < names.size()) {
      throw new UsageException("a table needs one or more distinct families, not " + names);
    }
    if (schema != null) {
      check(schema, families);
    }
  }

  /** A typed table whose families all have the settings of {@code template}. */
  public static TableDescriptor of(Schema schema, Family template) {
    List<ByteString> names =
        schema.families().isEmpty() ? List.of(Column.DEFAULT_FAMILY) : schema.families();
    return new TableDescriptor(
        schema, names.stream().map(name -> template.withName(name.toUtf8())).toList());
  }

  /** A typed table with the default settings. */
  public static TableDescriptor of(Schema schema) {
    return of(schema, Family.named(Column.DEFAULT_FAMILY.toUtf8()));
  }

  private static void check(Schema schema, List<Family> families) {
    for (ByteString family : schema.families()) {
      Family.find(families, family.toUtf8());
    }
    if (schema.columns().stream().anyMatch(Column::isWholeFamily)
        || !Schema.of(schema.columns(), schema.keyText()).equals(schema)) {
      throw new UsageException(
          "a table's own schema can have neither a map of a whole family nor a key in HBase's form;"
              + " leave the schema out, and read the table through a mapping");
    }
  }

  /** A family by its name; an unknown one is an error that offers the nearest. */
  public Family family(String name) {
    return Family.find(families, name);
  }
}
