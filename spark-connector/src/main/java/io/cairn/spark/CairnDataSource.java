package io.cairn.spark;

import java.util.Map;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.TableProvider;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.sources.DataSourceRegister;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.jspecify.annotations.Nullable;

/** {@code spark.read.format("cairn").load(SOURCE)}: a table, a snapshot or a folder of HFiles. */
public final class CairnDataSource implements TableProvider, DataSourceRegister {
  // Spark makes a provider for each load, and asks it for the schema and then for the table. Both
  // must come from one version.
  private @Nullable CairnTable inferred;

  @Override
  public String shortName() {
    return "cairn";
  }

  @Override
  public StructType inferSchema(CaseInsensitiveStringMap options) {
    inferred = CairnTable.open(ReadOptions.of(options.asCaseSensitiveMap()));
    return inferred.rowType();
  }

  @Override
  public Table getTable(StructType schema, Transform[] partitioning, Map<String, String> options) {
    CairnTable table = inferred == null ? CairnTable.open(ReadOptions.of(options)) : inferred;
    inferred = null;
    return table;
  }
}
