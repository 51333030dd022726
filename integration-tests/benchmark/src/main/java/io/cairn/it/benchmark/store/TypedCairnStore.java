package io.cairn.it.benchmark.store;

import io.cairn.TypedTable;
import io.cairn.api.Rows;
import io.cairn.api.TypedRow;
import io.cairn.api.TypedScan;
import io.cairn.api.Where;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hbase.util.Bytes;

/** A typed table through {@link TypedTable}. Making the objects for a put is part of its time. */
final class TypedCairnStore extends CairnStore {
  private final TypedTable typed;
  private final String key;
  private final int[] positions;

  TypedCairnStore(Setup setup) throws IOException {
    super(setup);
    typed = table.typed();
    key = setup.schema().column(0).name();
    positions = Field.allOf(setup.schema()).stream().mapToInt(field -> field.position).toArray();
  }

  @Override
  public void put(List<Entry> batch) throws IOException {
    List<Map<String, Object>> rows = new ArrayList<>(batch.size());
    for (Entry entry : batch) {
      Map<String, Object> row = new HashMap<>();
      row.put(key, Bytes.toString(entry.key));
      for (int i = 0; i < entry.values.length; i++) {
        byte[] value = entry.values[i];
        row.put(entry.fields[i].name, entry.fields[i].decode(value, 0, value.length));
      }
      rows.add(row);
    }
    typed.put(rows);
  }

  @Override
  public void get(byte[] key, Sink sink) throws IOException {
    typed.get(Bytes.toString(key)).ifPresent(row -> showValues(row, sink));
  }

  @Override
  public void scan(byte[] start, int rows, Sink sink) throws IOException {
    Where from = Where.atLeast(key, Bytes.toString(start));
    try (Rows<TypedRow> found = typed.scan(TypedScan.where(from).limit(rows))) {
      for (TypedRow row = found.next(); row != null; row = found.next()) {
        sink.accept(row.values().get(0));
        showValues(row, sink);
      }
    }
  }

  private void showValues(TypedRow row, Sink sink) {
    for (int position : positions) {
      sink.accept(row.values().get(position));
    }
  }
}
