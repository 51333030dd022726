package io.cairn.schema;

import io.cairn.cell.BinaryText;
import io.cairn.cell.ByteString;
import io.cairn.error.Names;
import io.cairn.error.UsageException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Reads the mappings of hbase-spark and SHC, which give types to the bytes of an HBase table. */
public final class Mappings {
  private static final String TEXT = "#s";
  private static final String BYTES = "#b";

  private Mappings() {}

  /** Reads an {@code hbase.columns.mapping}: {@code id STRING :key, secs INT d:secs#s}. */
  public static Schema parse(String mapping) {
    Tokens tokens = new Tokens("mapping", mapping);
    List<Column> columns = new ArrayList<>();
    List<KeyPart> key = new ArrayList<>();
    do {
      String name = tokens.name("a column name");
      ColumnType type = about(name, tokens::type);
      String target = tokens.name("family:qualifier or :key");
      if (target.startsWith(":")) {
        MappedKey whole = new MappedKey(format(target), 0, ByteString.EMPTY, false);
        key.add(about(name, () -> whole.part(columns.size(), type, true, true)));
        columns.add(new Column(name, type, null));
      } else {
        columns.add(about(name, () -> column(name, type, target)));
      }
    } while (tokens.accept(','));
    tokens.expectEnd();
    if (key.size() != 1) {
      throw new UsageException(
          key.isEmpty()
              ? "the mapping has no key: add a column such as 'id STRING :key'"
              : "the mapping has several :key columns: describe a composite key in catalog JSON");
    }
    return new Schema(columns, new RowKey(key));
  }

  /** Reads the catalog JSON of hbase-spark and SHC, which can describe composite keys. */
  public static Schema parseCatalog(String json) {
    return CatalogJson.parse(json);
  }

  private static Column column(String name, ColumnType type, String target) {
    int colon = target.indexOf(':');
    if (colon < 0) {
      throw new UsageException(Names.quote(target) + " is neither family:qualifier nor :key");
    }
    return column(name, type, target.substring(0, colon), target.substring(colon + 1));
  }

  /** A column in a cell, whose qualifier may end in the mark of a format. */
  static Column column(String name, ColumnType type, String family, String qualifier) {
    return new Column(
        name,
        type,
        new CellAddress(
            BinaryText.parse(family),
            BinaryText.parse(withoutFormat(qualifier)),
            format(qualifier)));
  }

  static ValueFormat format(String target) {
    return target.endsWith(TEXT) ? ValueFormat.TEXT : ValueFormat.HBASE_SPARK;
  }

  static String withoutFormat(String target) {
    return target.endsWith(TEXT) || target.endsWith(BYTES)
        ? target.substring(0, target.lastIndexOf('#'))
        : target;
  }

  /** Runs a step that concerns one column, and names the column if it fails. */
  static <T> T about(String column, Supplier<T> step) {
    try {
      return step.get();
    } catch (UsageException e) {
      throw new UsageException("cannot map column " + Names.quote(column) + ": " + e.getMessage());
    }
  }
}
