package io.cairn.api;

import io.cairn.schema.Column;
import io.cairn.schema.Schema;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A row as values of its columns: Boolean, Byte, Short, Integer, Long, Float, Double, BigDecimal,
 * String, ByteString, LocalDate, Instant, and List or Map for nested types. NULL is null.
 */
public record TypedRow(List<Column> columns, List<@Nullable Object> values) {
  /** The value of a column; an unknown name is an error that offers the nearest. */
  public @Nullable Object get(String column) {
    return values.get(Schema.indexOf(columns, column));
  }

  /** The same for a value that is known to be of this class. */
  public <T> @Nullable T get(String column, Class<T> type) {
    return type.cast(get(column));
  }

  /** The values by their columns' names, in order. The caller may change the map, and put it. */
  public Map<String, @Nullable Object> toMap() {
    Map<String, @Nullable Object> map = new LinkedHashMap<>();
    for (int i = 0; i < columns.size(); i++) {
      map.put(columns.get(i).name(), values.get(i));
    }
    return map;
  }

  @Override
  public String toString() {
    return toMap().toString();
  }
}
