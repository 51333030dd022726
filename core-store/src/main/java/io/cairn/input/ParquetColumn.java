package io.cairn.input;

import io.cairn.error.CairnException;
import io.cairn.error.Names;
import io.cairn.error.UsageException;
import io.cairn.schema.ColumnVector;
import java.io.IOException;
import java.time.ZoneId;
import java.util.Iterator;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/** One column of a Parquet file, a row at a time. */
final class ParquetColumn {
  private final Records.Field field;
  private final ParquetField tree;
  private final ColumnVector value;
  private @Nullable String fault;

  ParquetColumn(InputFile file, Type type, ZoneId zone) {
    try {
      this.tree = ParquetField.of(type, zone, problem -> fault = problem);
    } catch (UsageException e) {
      throw new CairnException(
          "%s: no type holds column %s: %s; leave it out with --skip"
              .formatted(file, Names.quote(type.getName()), e.getMessage()),
          e);
    }
    this.field = new Records.Field(type.getName(), tree.type());
    this.value = new ColumnVector(tree.type(), 1);
  }

  Records.Field field() {
    return field;
  }

  /** Moves to before the first row of a row group, taking the pages of each of its leaves. */
  void start(Iterator<ColumnPages> pages) throws IOException {
    tree.start(pages);
  }

  /** Passes over some rows, and decodes the one after them. */
  void advance(long skipped) throws IOException {
    tree.skipRows(skipped);
    fault = null;
    value.clear();
    tree.read(value, 0);
  }

  /**
   * Whether the current row has a {@link #value}.
   *
   * @throws BadRecordException if it has one that its type cannot hold
   */
  boolean hasValue() {
    if (fault != null) {
      throw new BadRecordException(field.name(), fault);
    }
    return !value.isNull(0);
  }

  ColumnVector value() {
    return value;
  }
}
