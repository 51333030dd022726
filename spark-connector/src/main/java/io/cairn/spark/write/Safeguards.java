package io.cairn.spark.write;

import io.cairn.cell.KeyRanges;
import io.cairn.load.NewerCells;
import io.cairn.plan.GainCounter;
import io.cairn.plan.ScanPlan;
import io.cairn.plan.ScanSpec;
import io.cairn.plan.ScanSplit;
import io.cairn.plan.Source;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * What a write checks, beyond its own rows, so that it loses nothing.
 *
 * @param rivals the cells that must hide none of the new ones
 * @param distinctKeys whether rows of one key are duplicates whatever their timestamps
 * @param kept the table whose values only a change to their own row may clear
 * @param counted the rows that the write has read, against which it counts those that it gains
 */
record Safeguards(
    @Nullable NewerCells rivals,
    boolean distinctKeys,
    @Nullable ScanSplit kept,
    @Nullable ScanSplit counted)
    implements Serializable {
  static final Safeguards NONE = new Safeguards(null, false, null, null);

  /** For a statement that has read a table. */
  static Safeguards of(Source table, boolean distinctKeys) {
    return new Safeguards(
        new NewerCells(table.slices(KeyRanges.ALL)), distinctKeys, null, GainCounter.rowsOf(table));
  }

  Safeguards keeping(Source table) {
    return new Safeguards(
        rivals, distinctKeys, ScanPlan.of(table, ScanSpec.all()).whole(), counted);
  }
}
