package io.cairn.schema;

/** Values as text, in the form that {@link ValueParser} reads back unchanged. */
public final class ValueText {
  private ValueText() {}

  /**
   * Dates and timestamps are ISO 8601, in UTC; binary has {@code \xNN}; NULL is {@code null};
   * nested values are JSON.
   */
  public static String format(ColumnVector values, int row) {
    if (values.type().isNested()) {
      return NestedJson.format(values, row);
    }
    return values.type().kind() == ColumnType.Kind.DECIMAL && !values.isNull(row)
        ? values.getDecimal(row).toPlainString()
        : String.valueOf(values.getObject(row));
  }
}
