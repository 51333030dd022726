package io.cairn.store;

import io.cairn.api.Row;
import io.cairn.api.Rows;
import io.cairn.api.TypedRow;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Decodes the rows of a scan up to a limit, and takes its {@link Bypass} once it proves long. */
final class TypedRowScan implements Rows<TypedRow> {
  private final Rows<Row> cached;
  private final TypedRows.Decoder decoder;
  private final @Nullable Bypass bypass;
  private @Nullable Rows<TypedRow> rest;
  private long left;
  private long bytesSinceTry;
  private boolean failed;

  TypedRowScan(Rows<Row> cached, TypedRows.Decoder decoder, long limit) {
    this.cached = cached;
    this.decoder = decoder;
    this.bypass = cached instanceof RowScan scan ? scan.bypass() : null;
    this.left = limit;
  }

  @Override
  public @Nullable TypedRow next() throws IOException {
    for (Row row; rest == null && left > 0 && (row = cached.next()) != null; ) {
      TypedRow typed = decoder.decode(row);
      left -= typed == null ? 0 : 1;
      bytesSinceTry += row.flat().size();
      if (bypass != null && bytesSinceTry >= Bypass.BYTES_BETWEEN_TRIES && left > 0) {
        bytesSinceTry = 0;
        rest = bypass.rowsAfter(row.key(), decoder.projection(), decoder.condition(), left);
      }
      if (typed != null) {
        return typed;
      }
    }
    TypedRow typed = rest == null ? null : nextOf(rest);
    if (typed == null) {
      close();
    }
    return typed;
  }

  private @Nullable TypedRow nextOf(Rows<TypedRow> rows) throws IOException {
    if (failed) {
      throw RowScan.failedBefore();
    }
    failed = true;
    TypedRow typed = rows.next();
    failed = false;
    return typed;
  }

  @Override
  public void close() {
    if (rest != null) {
      rest.close();
    }
    cached.close();
  }
}
