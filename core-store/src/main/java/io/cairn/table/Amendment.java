package io.cairn.table;

import io.cairn.cell.SplitPoints;
import io.cairn.table.Operation.Base;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;

/**
 * A change to a table's regions or lineage, for {@link Commit#amend}. It applies to whichever
 * version it ends up following, so it neither conflicts with a rival nor undoes one.
 */
public final class Amendment {
  private final String name;
  private final BiConsumer<Base, NextVersion> change;

  private Amendment(String name, BiConsumer<Base, NextVersion> change) {
    this.name = name;
    this.change = change;
  }

  private static Amendment ofRegions(String name, UnaryOperator<SplitPoints> regions) {
    return new Amendment(
        name, (base, next) -> next.setRegions(regions.apply(base.version().regions())));
  }

  private static Amendment ofLineage(
      String name, BiFunction<TableVersion, TableLayout, Lineage> lineage) {
    return new Amendment(
        name, (base, next) -> next.setLineage(lineage.apply(base.version(), base.table())));
  }

  /** Begins a region at each of these keys. */
  public static Amendment split(SplitPoints keys) {
    return ofRegions("split", keys::union);
  }

  /** Joins the region that begins at each of these keys to the one before it. */
  public static Amendment mergeRegions(SplitPoints keys) {
    return ofRegions("merge-regions", regions -> regions.without(keys));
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

  /** What the history calls it. */
  String name() {
    return name;
  }

  void apply(Base base, NextVersion next) {
    change.accept(base, next);
  }
}
