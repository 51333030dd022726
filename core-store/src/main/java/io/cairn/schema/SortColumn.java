package io.cairn.schema;

/** A column that sorts rows, by its position in the schema. */
public record SortColumn(int column, boolean descending) {}
