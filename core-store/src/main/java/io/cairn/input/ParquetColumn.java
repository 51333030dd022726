package io.cairn.input;

import io.cairn.cell.ByteView;
import io.cairn.error.CairnException;
import io.cairn.error.Names;
import io.cairn.error.UsageException;
import io.cairn.schema.ColumnVector;
import java.io.IOException;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Iterator;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/**
 * One column of a Parquet file, a row at a time. A flat one decodes some rows ahead, because a loop
 * that stays with one decoder is several times as fast.
 */
final class ParquetColumn {
  private static final int MOST_ROWS = 256;
  private static final int ENOUGH_BYTES = 64 << 10;

  private final Records.Field field;
  private final ParquetField tree;
  private final ColumnVector values;
  private final @Nullable String[] faults;

  /** The current one of the decoded rows. */
  private int row;

  private int decoded;

  /** The rows still wanted from this row group, and how many lie before the next. */
  private long wanted;

  private long gap;
  private long step;

  ParquetColumn(InputFile file, Type type, ZoneId zone) {
    try {
      this.tree = ParquetField.of(type, zone, this::noteFault);
    } catch (UsageException e) {
      throw new CairnException(
          "%s: no type holds column %s: %s; leave it out with --skip"
              .formatted(file, Names.quote(type.getName()), e.getMessage()),
          e);
    }
    this.field = new Records.Field(type.getName(), tree.type());
    this.faults = new String[tree.type().isNested() ? 1 : MOST_ROWS];
    this.values = new ColumnVector(tree.type(), faults.length);
  }

  private void noteFault(String fault) {
    faults[decoded] = fault;
  }

  Records.Field field() {
    return field;
  }

  /**
   * Moves to a row group, taking the pages of each of its leaves. Of its rows it will give {@code
   * count}: every {@code step}-th from {@code first} on.
   */
  void start(Iterator<ColumnPages> pages, long first, long step, long count) throws IOException {
    tree.start(pages);
    this.gap = first;
    this.step = step;
    this.wanted = count;
  }

  void advance() throws IOException {
    if (++row >= decoded) {
      decode();
    }
  }

  private void decode() throws IOException {
    values.clear();
    Arrays.fill(faults, null);
    long most = Math.min(faults.length, wanted);
    for (decoded = 0; decoded < most && values.dataLength() < ENOUGH_BYTES; decoded++) {
      if (gap > 0) {
        tree.skipRows(gap);
      }
      tree.read(values, decoded);
      gap = step - 1;
    }
    wanted -= decoded;
    row = 0;
  }

  /**
   * Whether the current row has a value.
   *
   * @throws BadRecordException if it has one that its type cannot hold
   */
  boolean hasValue() {
    String fault = faults[row];
    if (fault != null) {
      throw new BadRecordException(field.name(), fault);
    }
    return !values.isNull(row);
  }

  /** The same vector for all rows. */
  ColumnVector values() {
    return values;
  }

  /** Where the current row is among the {@link #values}. In a nested column that is always 0. */
  int row() {
    return row;
  }

  ByteView bytes() {
    return values.getBytes(row);
  }
}
