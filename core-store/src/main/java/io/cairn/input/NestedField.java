package io.cairn.input;

import static java.util.Objects.requireNonNull;

import io.cairn.schema.ColumnType;
import io.cairn.schema.ColumnVector;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import org.apache.parquet.column.values.ValuesReader;
import org.jspecify.annotations.Nullable;

/** A list, a map or a struct, or a part of one. Its leaves stand at the entries to be read next. */
sealed interface NestedField extends ParquetField {
  /** The leaf whose levels tell the shape of this field's next value. */
  Leaf guide();

  /** Passes the one entry that each leaf has where there is nothing. */
  void skipEntry() throws IOException;

  /** A primitive value. */
  final class Leaf implements NestedField {
    private final ParquetValues values;
    private final Consumer<String> faults;
    private @Nullable ColumnPages pages;
    private @Nullable ValuesReader value;

    /** The entries from the current one on. */
    private long left;

    Leaf(ParquetValues values, Consumer<String> faults) {
      this.values = values;
      this.faults = faults;
    }

    @Override
    public ColumnType type() {
      return values.type();
    }

    @Override
    public Leaf guide() {
      return this;
    }

    @Override
    public void start(Iterator<ColumnPages> leaves) throws IOException {
      pages = leaves.next();
      left = pages.entryCount() + 1;
      advance();
    }

    private void advance() throws IOException {
      if (--left < 0) {
        throw new IOException("a nested column has too few entries for its rows");
      }
      value = left == 0 ? null : requireNonNull(pages).next();
    }

    int definition() {
      return requireNonNull(pages).definition();
    }

    int repetition() {
      return left == 0 ? 0 : requireNonNull(pages).repetition();
    }

    @Override
    public void skipEntry() throws IOException {
      if (value != null) {
        value.skip();
      }
      advance();
    }

    @Override
    public void skipRows(long rows) throws IOException {
      for (long row = 0; row < rows; row += repetition() == 0 ? 1 : 0) {
        skipEntry();
      }
    }

    @Override
    public void read(ColumnVector into, int row) throws IOException {
      values.read(value, into, row, faults);
      advance();
    }
  }

  /**
   * A struct, or a collection, whose entries have a definition level one higher than its own.
   *
   * @param definition the level at which it is not NULL
   * @param repetition the level at which an entry continues it
   */
  record Group(
      ColumnType type,
      List<NestedField> parts,
      int definition,
      int repetition,
      Consumer<String> faults)
      implements NestedField {
    @Override
    public Leaf guide() {
      return parts.get(0).guide();
    }

    @Override
    public void start(Iterator<ColumnPages> leaves) throws IOException {
      for (NestedField part : parts) {
        part.start(leaves);
      }
    }

    @Override
    public void skipEntry() throws IOException {
      for (int i = 0; i < parts.size(); i++) {
        parts.get(i).skipEntry();
      }
    }

    @Override
    public void skipRows(long rows) throws IOException {
      for (int i = 0; i < parts.size(); i++) {
        parts.get(i).skipRows(rows);
      }
    }

    @Override
    public void read(ColumnVector into, int row) throws IOException {
      Leaf guide = guide();
      if (guide.definition() < definition) {
        skipEntry();
        return;
      }
      into.startNested(row);
      if (type.isStruct()) {
        readParts(into, row);
      } else if (guide.definition() == definition) {
        skipEntry();
      } else {
        do {
          int entry = into.addEntry(row);
          readParts(into, entry);
          if (type.isMap() && into.keys().isNull(entry)) {
            faults.accept("a key of a map is NULL");
          }
        } while (guide.repetition() == repetition);
      }
    }

    private void readParts(ColumnVector into, int row) throws IOException {
      for (int i = 0; i < parts.size(); i++) {
        parts.get(i).read(into.part(i), row);
      }
    }
  }
}
