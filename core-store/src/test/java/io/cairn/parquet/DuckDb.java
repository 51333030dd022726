package io.cairn.parquet;

import io.cairn.cell.ByteString;
import java.nio.file.Path;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.duckdb.DuckDBStruct;

/**
 * An independent reader of Parquet. Values come back as {@code ColumnVector.getObject} has them.
 */
final class DuckDb {
  private DuckDb() {}

  /** Runs a query in which {@code %s} stands for the path, as a string literal. */
  static List<List<Object>> query(String sql, Path path) throws SQLException {
    Properties offline = new Properties();
    offline.setProperty("autoinstall_known_extensions", "false");
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:", offline);
        Statement statement = connection.createStatement();
        ResultSet result =
            statement.executeQuery(sql.formatted("'" + path.toString().replace("'", "''") + "'"))) {
      int columns = result.getMetaData().getColumnCount();
      List<List<Object>> rows = new ArrayList<>();
      while (result.next()) {
        List<Object> row = new ArrayList<>();
        for (int column = 1; column <= columns; column++) {
          row.add(convert(result.getObject(column)));
        }
        rows.add(row);
      }
      return rows;
    }
  }

  static List<Object> column(String sql, Path path) throws SQLException {
    return query(sql, path).stream().map(row -> row.get(0)).toList();
  }

  private static Object convert(Object value) throws SQLException {
    if (value instanceof Blob blob) {
      return ByteString.wrap(blob.getBytes(1, (int) blob.length()));
    }
    if (value instanceof Array array) {
      List<Object> list = new ArrayList<>();
      for (Object element : (Object[]) array.getArray()) {
        list.add(convert(element));
      }
      return list;
    }
    if (value instanceof DuckDBStruct struct) {
      return convert(struct.getMap());
    }
    if (value instanceof Map<?, ?> entries) {
      Map<Object, Object> map = new LinkedHashMap<>();
      for (Map.Entry<?, ?> entry : entries.entrySet()) {
        map.put(convert(entry.getKey()), convert(entry.getValue()));
      }
      return map;
    }
    return value instanceof OffsetDateTime time ? time.toInstant() : value;
  }
}
