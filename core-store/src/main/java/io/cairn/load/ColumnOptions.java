package io.cairn.load;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the user says about a load's columns. All but {@code fields} use the columns' final names.
 *
 * @param ddl every column, with its type; without it and {@code types}, types are inferred
 * @param types some columns with their types, in the same syntax
 * @param families the family of each column that is not to go into the default one
 */
public record ColumnOptions(
    @Nullable String key,
    @Nullable String ddl,
    @Nullable String types,
    Map<String, String> families,
    FieldNames fields) {

  /** Whether any of it describes a table, not just the input. */
  public boolean definesTable() {
    return key != null || ddl != null || types != null || !families.isEmpty();
  }
}
