package io.cairn.spark;

import io.cairn.Cairn;
import io.cairn.error.CairnException;
import io.cairn.error.Names;
import io.cairn.error.UsageException;
import io.cairn.plan.Source;
import io.cairn.spark.procedure.TableProcedure;
import io.cairn.spark.table.CairnTable;
import io.cairn.table.TableLog;
import java.util.Arrays;
import org.apache.spark.sql.catalyst.analysis.NoSuchTableException;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.expressions.Expressions;
import org.jspecify.annotations.Nullable;

/** The table of a CALL: a name within the catalog, or a path. */
record NamedTarget(CatalogTables tables, String name, String procedure)
    implements TableProcedure.Target {
  @Override
  public TableLog log() {
    try {
      return tables.logOf(identifier(), "call " + procedure + " on");
    } catch (NoSuchTableException e) {
      throw missing(e);
    }
  }

  @Override
  public Source source(@Nullable String version) {
    try {
      Table found =
          tables.load(
              identifier(),
              (path, conf) ->
                  version == null ? Cairn.source(path, conf) : Cairn.source(path, conf, version));
      if (found instanceof CairnTable table) {
        return table.source();
      }
      throw new UsageException(Names.quote(name) + " has no files to " + procedure);
    } catch (NoSuchTableException e) {
      throw missing(e);
    }
  }

  private Identifier identifier() {
    boolean isPath = name.contains("/") && !name.contains("`");
    String[] parts = isPath ? new String[] {name} : Expressions.column(name).fieldNames();
    return Identifier.of(Arrays.copyOf(parts, parts.length - 1), parts[parts.length - 1]);
  }

  private CairnException missing(NoSuchTableException cause) {
    return new CairnException(
        "catalog %s has no table %s".formatted(Names.quote(tables.catalog()), Names.quote(name)),
        cause);
  }
}
