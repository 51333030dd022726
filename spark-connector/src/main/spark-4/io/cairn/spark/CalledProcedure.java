package io.cairn.spark;

import io.cairn.error.UsageException;
import io.cairn.spark.engine.FixedRows;
import io.cairn.spark.engine.HadoopSettings;
import io.cairn.spark.engine.Io;
import io.cairn.spark.procedure.TableProcedure;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.connector.catalog.procedures.BoundProcedure;
import org.apache.spark.sql.connector.catalog.procedures.ProcedureParameter;
import org.apache.spark.sql.connector.catalog.procedures.UnboundProcedure;
import org.apache.spark.sql.connector.read.Scan;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** A {@link TableProcedure} as CALL sees it. */
record CalledProcedure(TableProcedure procedure, CatalogTables tables)
    implements UnboundProcedure, BoundProcedure {
  @Override
  public String name() {
    return procedure.name();
  }

  @Override
  public String description() {
    return procedure.description();
  }

  @Override
  public BoundProcedure bind(StructType arguments) {
    return this;
  }

  @Override
  public ProcedureParameter[] parameters() {
    List<ProcedureParameter> all = new ArrayList<>();
    all.add(ProcedureParameter.in("table", DataTypes.StringType).build());
    for (StructField field : procedure.parameters().fields()) {
      all.add(ProcedureParameter.in(field.name(), field.dataType()).defaultValue("NULL").build());
    }
    return all.toArray(ProcedureParameter[]::new);
  }

  @Override
  public boolean isDeterministic() {
    return false;
  }

  @Override
  public Iterator<Scan> call(InternalRow given) {
    if (given.isNullAt(0)) {
      throw new UsageException(name() + " needs a table, not NULL");
    }
    Map<String, String> arguments = new HashMap<>();
    Map<String, String> options = new HashMap<>();
    StructField[] fields = procedure.parameters().fields();
    for (int i = 0; i < fields.length; i++) {
      Object value = given.isNullAt(i + 1) ? null : given.get(i + 1, fields[i].dataType());
      if (value instanceof MapData pairs) {
        options.putAll(textOf(pairs));
      } else if (value != null) {
        arguments.put(fields[i].name(), value.toString());
      }
    }
    NamedTarget table = new NamedTarget(tables, given.getUTF8String(0).toString(), name());
    TableProcedure.Call call =
        new TableProcedure.Call(table, HadoopSettings.ofSession(), arguments, options);
    List<InternalRow> rows = Io.call(() -> procedure.body().run(call));
    return List.<Scan>of(new FixedRows(procedure.result(), rows)).iterator();
  }

  /** A NULL counts as an empty text. */
  private static Map<String, String> textOf(MapData pairs) {
    Map<String, String> text = new HashMap<>();
    for (int i = 0; i < pairs.numElements(); i++) {
      text.put(
          pairs.keyArray().getUTF8String(i).toString(),
          pairs.valueArray().isNullAt(i) ? "" : pairs.valueArray().getUTF8String(i).toString());
    }
    return text;
  }
}
