package io.cairn.spark.read;

import io.cairn.cell.KeyRanges;
import io.cairn.plan.Projection;
import io.cairn.plan.Source;
import org.apache.hadoop.conf.Configuration;

/** What a scan knows of its table. Equal tables have the same rows. */
public interface ScannedTable {
  String name();

  Source source();

  Configuration conf();

  /** Every column: those of the schema, or of the cell layout. */
  Projection projection();

  /** Hears which rows each scan may return, for a write that depends on them. */
  default void noteScan(KeyRanges keys) {}

  /** Whether the statement that is being planned also writes this table. */
  default boolean isWritten() {
    return false;
  }
}
