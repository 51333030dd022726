package io.cairn.parquet;

import java.util.Locale;

/** A setting of an export, which has one name as a flag and as an argument in Spark. */
public enum ExportSetting {
  LAYOUT,
  COLUMNS,
  START,
  STOP,
  MIN_TIMESTAMP,
  MAX_TIMESTAMP,
  COMPRESSION,
  FILE_SIZE,
  MAX_BAD_RECORDS,
  INCREMENTAL,
  OVERWRITE;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
