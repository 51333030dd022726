package io.cairn.parquet;

/** What a row of an export stands for. */
public enum Layout {
  /** A row, with the columns of a schema or a mapping. */
  TYPED,
  /** One version of one cell. */
  CELLS,
  /** A row, with a map of the cells of each family. */
  ROWS;

  /** The column of the row key, unless there are typed ones. */
  public static final String KEY = "row";

  /** After a family's name, the column of {@link #ROWS} that has its timestamps. */
  public static final String TIMESTAMPS = ":timestamps";

  /** After a family's name, the column of {@link #ROWS} that has its older versions. */
  public static final String OLDER = ":older";
}
