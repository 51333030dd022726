package io.cairn.parquet;

import static java.util.stream.Collectors.joining;

import io.cairn.cell.KeyRanges;
import io.cairn.error.UsageException;
import io.cairn.plan.Projection;
import io.cairn.plan.ScanPlan;
import io.cairn.plan.ScanSpec;
import io.cairn.plan.Source;
import io.cairn.schema.Column;
import io.cairn.schema.Ddl;
import io.cairn.schema.Schema;
import io.cairn.table.Family;
import io.cairn.table.TableDescriptor;
import io.cairn.write.CellColumn;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What an export takes of a source.
 *
 * @param projection with a schema, the typed columns; without, those of the cell layout
 * @param byFamily whether, without a schema, a row is a row key with a map for each family
 * @param qualifiers without a schema, the only columns to take of the families that they name
 */
public record Selection(
    ScanSpec spec, Projection projection, boolean byFamily, List<CellColumn> qualifiers) {
  public Selection {
    qualifiers = List.copyOf(qualifiers);
    if (projection.positions().isEmpty()) {
      throw new UsageException("an export needs at least one column");
    }
  }

  Shape shape(Source source) {
    Schema schema = projection.schema();
    if (schema != null) {
      return new TypedShape(schema, projection.positions(), !schema.equals(source.schema()));
    }
    List<CellColumn> dropped =
        source.droppedCells().stream()
            .map(cell -> new CellColumn(cell.family(), cell.qualifier()))
            .toList();
    CellChoice choice = new CellChoice(qualifiers, source.schema() != null, dropped);
    if (!byFamily) {
      boolean everyColumn = spec.families().isEmpty() && qualifiers.isEmpty();
      return new CellShape(projection, choice, choice.typed() && everyColumn);
    }
    List<Family> families =
        Family.inCellOrder(source.families()).stream()
            .filter(family -> spec.families().isEmpty() || spec.families().contains(family.name()))
            .toList();
    return new FamilyShape(
        families.stream().map(Family::name).toList(),
        families.stream()
            .filter(family -> Math.min(spec.versions(), family.retention().versions()) > 1)
            .map(Family::name)
            .toList(),
        choice);
  }

  /** A scan of those of the chosen rows that are among some keys. */
  ScanPlan plan(Source source, Shape shape, KeyRanges keys) {
    ScanSpec narrowed = spec.withKeys(spec.keys().intersect(keys));
    if (!(shape instanceof TypedShape typed)) {
      return ScanPlan.of(source, narrowed);
    }
    // What a mapping leaves out may be in any family.
    if (typed.mapped() && spec.families().isEmpty()) {
      narrowed = narrowed.withFamilies(source.families().stream().map(Family::name).toList());
    }
    return ScanPlan.of(source, narrowed, typed.projection());
  }

  /** The table that an import of the files makes; null if they have too few columns for one. */
  @Nullable TableDescriptor table(Source source, Shape shape) {
    TableDescriptor own = source.version() == null ? null : source.version().descriptor();
    Map<String, String> properties = own == null ? Map.of() : own.properties();
    if (shape instanceof TypedShape typed) {
      boolean whole = !typed.mapped() && projection.equals(Projection.of(typed.schema()));
      Schema schema = whole ? typed.schema() : tableSchema(typed);
      return schema == null
          ? null
          : new TableDescriptor(
              schema, source.families(), List.of(), whole ? properties : Map.of());
    }
    return byFamily || projection.equals(Projection.CELLS)
        ? new TableDescriptor(source.schema(), source.families(), List.of(), properties)
        : null;
  }

  /** A mapping's columns stay in their families, but take Cairn's encoding. */
  private static @Nullable Schema tableSchema(TypedShape typed) {
    Schema schema = typed.schema();
    if (!typed.chosen().containsAll(schema.key().columns())) {
      return null;
    }
    if (!typed.mapped()) {
      return Schema.of(typed.columns(), schema.keyText());
    }
    return Schema.of(
        typed.columns().stream()
            .map(c -> c.isKey() ? c : Column.of(c.name(), c.type(), c.address().family()))
            .toList(),
        schema.key().columns().stream()
            .map(column -> Ddl.quote(schema.column(column).name()))
            .collect(joining(", ")));
  }
}
