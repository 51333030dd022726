package io.cairn.input;

import static java.util.Objects.requireNonNull;

import io.cairn.schema.ColumnType;
import io.cairn.schema.ColumnVector;
import java.io.IOException;
import java.util.Iterator;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A column with at most one value in a row, whose pages can be passed over undecoded. */
final class FlatField implements ParquetField {
  private final ParquetValues values;
  private final Consumer<String> faults;
  private @Nullable ColumnPages pages;

  FlatField(ParquetValues values, Consumer<String> faults) {
    this.values = values;
    this.faults = faults;
  }

  @Override
  public ColumnType type() {
    return values.type();
  }

  @Override
  public void start(Iterator<ColumnPages> leaves) {
    pages = leaves.next();
  }

  @Override
  public void skipRows(long rows) throws IOException {
    requireNonNull(pages).skip(rows);
  }

  @Override
  public void read(ColumnVector into, int row) throws IOException {
    values.read(requireNonNull(pages).next(), into, row, faults);
  }
}
