package io.cairn.spark.write;

import static java.util.Objects.requireNonNull;

import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteString;
import io.cairn.cell.ByteView;
import io.cairn.cell.Cell;
import io.cairn.cell.CellCursor;
import io.cairn.cell.KeyRange;
import io.cairn.cell.KeyRanges;
import io.cairn.plan.ScanSplit;
import io.cairn.write.CellColumn;
import io.cairn.write.PackedRow;
import io.cairn.write.RowLayout;
import io.cairn.write.RowSink;
import io.cairn.write.TypedWrite;
import java.io.IOException;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * Watches the sorted rows of a MERGE for one whose NULL would clear a value in a row that the
 * statement neither updates nor deletes. Spark may have made that NULL up, for a column that an
 * INSERT clause does not name. Only inserted or moved rows with a NULL are looked up.
 */
final class WipeCheck implements RowSink {
  private static final int ROWS_AT_ONCE = 4096;

  private final ScanSplit table;
  private final Configuration conf;
  private final RowLayout layout;
  private final BitSet clearable = new BitSet();
  private final BitSet nulls = new BitSet();
  private final Map<ByteString, BitSet> suspects = new HashMap<>();
  private final ByteBuilder lastKeyBytes = new ByteBuilder();
  private final ByteView lastKey = new ByteView();
  private final ByteView ignored = new ByteView();
  private @Nullable ByteString wiped;

  WipeCheck(ScanSplit table, TypedWrite write, Configuration conf) {
    this.table = table;
    this.conf = conf;
    this.layout = write.layout();
    if (write.clearsNulls()) {
      write.valueColumns().forEach(column -> clearable.set(layout.indexOf(column)));
    }
  }

  /** The first row of a key decides: it is a deletion if the old row was updated or deleted. */
  @Override
  public void accept(PackedRow row) throws IOException {
    if (wiped != null || row.key().contentEquals(lastKey)) {
      return;
    }
    lastKey.set(lastKeyBytes.clear().put(row.key()).array(), 0, row.key().length());
    if (row.isDeletion()) {
      return;
    }
    nulls.or(clearable);
    row.startCells(ignored);
    for (int column; (column = row.nextCell(ignored)) >= 0; ) {
      nulls.clear(column);
    }
    if (!nulls.isEmpty()) {
      suspects.put(row.key().copy(), (BitSet) nulls.clone());
    }
    if (suspects.size() == ROWS_AT_ONCE) {
      lookUp();
    }
  }

  /** The key of a row that would lose a value, once all rows have come. */
  Optional<ByteString> findWiped() throws IOException {
    if (!suspects.isEmpty()) {
      lookUp();
    }
    return Optional.ofNullable(wiped);
  }

  private void lookUp() throws IOException {
    KeyRanges keys = new KeyRanges(suspects.keySet().stream().map(KeyRange::row).toList());
    try (CellCursor cells = table.narrow(keys).openCells(conf)) {
      while (wiped == null && cells.next()) {
        Cell cell = cells.cell();
        ByteString key = cell.row().copy();
        int column = layout.indexOf(new CellColumn(cell.family().copy(), cell.qualifier().copy()));
        if (column >= 0 && requireNonNull(suspects.get(key)).get(column)) {
          wiped = key;
        }
      }
    }
    suspects.clear();
  }
}
