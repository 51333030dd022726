package io.cairn.cli.sql;

import io.cairn.cell.ByteString;
import io.cairn.cli.print.RowPrinter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;
import scala.jdk.javaapi.CollectionConverters;

/** Prints Spark's rows, with Scala's values turned into those that a printer takes. */
final class SparkRows {
  private SparkRows() {}

  static void print(Iterator<Row> rows, RowPrinter printer) throws IOException {
    while (rows.hasNext()) {
      printer.print(printable(rows.next().toSeq()));
    }
    printer.finish();
  }

  private static List<@Nullable Object> printable(scala.collection.Seq<?> values) {
    List<@Nullable Object> list = new ArrayList<>();
    CollectionConverters.asJava(values).forEach(value -> list.add(printable(value)));
    return list;
  }

  private static @Nullable Object printable(@Nullable Object value) {

    if (value instanceof byte[] bytes) {
      return ByteString.wrap(bytes);
    } else if (value instanceof scala.collection.Seq<?> elements) {
      return printable(elements);
    } else if (value instanceof scala.collection.Map<?, ?> entries) {
      Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
      CollectionConverters.asJava(entries).forEach((k, v) -> map.put(printable(k), printable(v)));
      return map;
    } else if (value instanceof Row struct) {
      Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
      for (int i = 0; i < struct.size(); i++) {
        map.put(struct.schema().apply(i).name(), printable(struct.get(i)));
      }
      return map;
    }
    return value;
  }
}
