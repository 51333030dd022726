package io.cairn.spark;

import io.cairn.spark.options.ReadOptions;
import io.cairn.spark.table.CairnTable;
import io.cairn.spark.table.DeclaredTable;
import io.cairn.spark.table.NewTable;
import io.cairn.spark.table.PathSink;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SQLContext;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.catalyst.util.CaseInsensitiveMap$;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.TableProvider;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.sources.BaseRelation;
import org.apache.spark.sql.sources.CreatableRelationProvider;
import org.apache.spark.sql.sources.DataSourceRegister;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.jspecify.annotations.Nullable;
import scala.collection.JavaConverters;

/**
 * The format {@code cairn}. It reads a table, a snapshot or a folder of HFiles, and writes a table
 * or such a folder.
 */
public final class CairnDataSource
    implements TableProvider, CreatableRelationProvider, DataSourceRegister {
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
  public boolean supportsExternalMetadata() {
    return true;
  }

  @Override
  public Table getTable(StructType schema, Transform[] partitioning, Map<String, String> options) {
    NewTable.refusePartitions(partitioning);
    Table table = inferred == null ? new DeclaredTable(schema, options) : inferred;
    inferred = null;
    return table;
  }

  @Override
  @SuppressWarnings("deprecation") // Scala 2.12 has no other converters.
  public BaseRelation createRelation(
      SQLContext context,
      SaveMode mode,
      scala.collection.immutable.Map<String, String> options,
      Dataset<Row> rows) {
    // The names of families and of Hadoop's settings must keep their case.
    PathSink.save(
        rows,
        mode,
        JavaConverters.mapAsJavaMap(CaseInsensitiveMap$.MODULE$.apply(options).originalMap()));
    return new BaseRelation() {
      @Override
      public SQLContext sqlContext() {
        return context;
      }

      @Override
      public StructType schema() {
        return rows.schema();
      }
    };
  }
}
