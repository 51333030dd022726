package io.cairn.table;

import io.cairn.cell.SplitPoints;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A change to a table's regions or lineage, for {@link Commit#amend}. It applies to whichever
 * version it ends up following, so it neither conflicts with a rival nor undoes one.
 */
public final class Amendment {
  static final Amendment NONE = ofLineage("", (base, table) -> base.lineage());

  private final String operation;
  private final @Nullable UnaryOperator<SplitPoints> regions;
  private final BiFunction<TableVersion, TableLayout, Lineage> lineage;

  private Amendment(
      String operation,
      @Nullable UnaryOperator<SplitPoints> regions,
      BiFunction<TableVersion, TableLayout, Lineage> lineage) {
    this.operation = operation;
    this.regions = regions;
    this.lineage = lineage;
  }

  private static Amendment ofLineage(
      String operation, BiFunction<TableVersion, TableLayout, Lineage> lineage) {
    return new Amendment(operation, null, lineage);
  }

  /** Begins a region at each of these keys. */
  public static Amendment split(SplitPoints keys) {
    return new Amendment("split", keys::union, NONE.lineage);
  }

  /** Joins the region that begins at each of these keys to the one before it. */
  public static Amendment mergeRegions(SplitPoints keys) {
    return new Amendment("merge-regions", regions -> regions.without(keys), NONE.lineage);
  }

  public static Amendment tag(String name, long version) {
    return ofLineage(
        "tag",
        (base, table) -> {
          base.lineage().require(version, base.number(), table);
          return base.lineage().withTag(name, version);
        });
  }

  public static Amendment untag(String name) {
    return ofLineage("untag", (base, table) -> base.lineage().withoutTag(name));
  }

  /** Refuses a table that an embedded writer has open. */
  public static Amendment disable() {
    return ofLineage(
        "disable",
        (base, table) -> {
          if (!base.log().writer().isEmpty()) {
            throw new CommitConflictException(table, "is open for writing, and was not disabled");
          }
          return base.lineage().withDisabled(true);
        });
  }

  public static Amendment enable() {
    return ofLineage("enable", (base, table) -> base.lineage().withDisabled(false));
  }

  /** See {@link Lineage}. */
  public static Amendment vacuum(long floor, long horizon) {
    return ofLineage("vacuum", (base, table) -> base.lineage().raisedTo(floor, horizon));
  }

  String operation() {
    return operation;
  }

  /** Null if it leaves them alone. */
  @Nullable SplitPoints regions(TableVersion base) {
    return regions == null ? null : regions.apply(base.regions());
  }

  Lineage lineage(TableVersion base, TableLayout table) {
    return lineage.apply(base, table);
  }
}
