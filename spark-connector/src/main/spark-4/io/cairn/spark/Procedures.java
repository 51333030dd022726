package io.cairn.spark;

import io.cairn.error.Names;
import io.cairn.spark.procedure.TableProcedure;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.ProcedureCatalog;
import org.apache.spark.sql.connector.catalog.TableCatalog;
import org.apache.spark.sql.connector.catalog.procedures.UnboundProcedure;

/** What {@code CALL CATALOG.system.NAME(...)} can run. */
interface Procedures extends ProcedureCatalog, TableCatalog {
  String NAMESPACE = "system";

  private List<UnboundProcedure> procedures() {
    CatalogTables tables = ((CairnCatalog) this).tables();
    return TableProcedure.all().stream()
        .<UnboundProcedure>map(procedure -> new CalledProcedure(procedure, tables))
        .toList();
  }

  @Override
  default UnboundProcedure loadProcedure(Identifier procedure) {
    Map<String, UnboundProcedure> known = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    procedures().forEach(one -> known.put(NAMESPACE + "." + one.name(), one));
    UnboundProcedure found = known.get(procedure.toString());
    if (found == null) {
      throw Names.unknown("procedure", procedure.toString(), known.keySet());
    }
    return found;
  }

  /** For SHOW PROCEDURES, which came with Spark 4.1. */
  @SuppressWarnings("MissingOverride")
  default Identifier[] listProcedures(String[] namespace) {
    return procedures().stream()
        .filter(unused -> namespace.length == 0 || List.of(namespace).equals(List.of(NAMESPACE)))
        .map(one -> Identifier.of(new String[] {NAMESPACE}, one.name()))
        .toArray(Identifier[]::new);
  }
}
