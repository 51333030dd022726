package io.cairn.table;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.cairn.cell.ByteString;
import io.cairn.error.CairnException;
import io.cairn.error.CorruptFileException;
import io.cairn.error.UsageException;
import io.cairn.schema.CellAddress;
import io.cairn.schema.Column;
import io.cairn.schema.ColumnType;
import io.cairn.schema.Schema;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a table holds. One without a schema holds plain cells. Every typed write leaves a cell for
 * each of its rows in the first family.
 *
 * @param dropped former columns, whose cells may still be in the files
 * @param properties comments, and settings that writes take unless they are given others
 */
public record TableDescriptor(
    @Nullable Schema schema,
    List<Family> families,
    List<Column> dropped,
    Map<String, String> properties)
    implements Serializable {

  public TableDescriptor {
    families = families.stream().map(family -> Indexes.withoutOrphans(family, schema)).toList();
    dropped = List.copyOf(dropped);
    properties = Map.copyOf(properties);
    List<String> names = families.stream().map(Family::name).toList();
    if (names.isEmpty() || Set.copyOf(names).size() < names.size()) {
      throw new UsageException("a table needs one or more distinct families, not " + names);
    }
    if (schema != null) {
      check(schema, families);
    }
  }

  /** A table with no properties. */
  public TableDescriptor(@Nullable Schema schema, List<Family> families) {
    this(schema, families, List.of(), Map.of());
  }

  /** A table of plain cells, whose families have the default settings. */
  public static TableDescriptor withFamilies(String... names) {
    return new TableDescriptor(null, Stream.of(names).map(Family::named).toList());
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

  /**
   * Reads what {@link #toJson} writes. Errors call the place of the text {@code file}.
   *
   * @hidden
   */
  public static TableDescriptor fromJson(String json, String file) {
    try {
      return DescriptorJson.read(new Fields(new ObjectMapper().readTree(json)));
    } catch (IOException | IllegalArgumentException | ArithmeticException | CairnException e) {
      throw new CorruptFileException(file, "its table is malformed: " + e.getMessage(), e);
    }
  }

  /**
   * The descriptor as a version file holds it.
   *
   * @hidden
   */
  public String toJson() {
    ObjectNode json = JsonNodeFactory.instance.objectNode();
    DescriptorJson.write(this, json);
    return json.toString();
  }

  /** Whether a family has this name. */
  public boolean hasFamily(String name) {
    return families.stream().anyMatch(family -> family.name().equals(name));
  }

  /**
   * @hidden
   */
  public boolean losesFamilyIn(TableDescriptor altered) {
    return !families.stream().map(Family::name).allMatch(altered::hasFamily);
  }

  /** A family by its name; an unknown one is an error that offers the nearest. */
  public Family family(String name) {
    return Family.find(families, name);
  }

  /**
   * A new column. Its qualifier is its name, with a number after it if another column has or once
   * had that cell.
   *
   * @hidden
   */
  public Column freshColumn(String name, ColumnType type, ByteString family) {
    List<CellAddress> taken =
        Stream.concat(dropped.stream(), Objects.requireNonNull(schema).columns().stream())
            .filter(column -> !column.isKey())
            .map(Column::address)
            .toList();
    CellAddress cell = Column.of(name, type, family).address();
    for (int number = 2; taken.contains(cell); number++) {
      cell = Column.of(name + "_" + number, type, family).address();
    }
    return new Column(name, type, cell);
  }
}
