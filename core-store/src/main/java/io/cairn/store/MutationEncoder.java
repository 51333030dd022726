package io.cairn.store;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.cairn.api.Delete;
import io.cairn.api.KeyValue;
import io.cairn.api.Mutation;
import io.cairn.api.Put;
import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteString;
import io.cairn.cell.Cell;
import io.cairn.cell.FlatRow;
import io.cairn.cell.FlatRowBuilder;
import io.cairn.error.Names;
import io.cairn.error.UsageException;
import io.cairn.scan.Qualifiers;
import io.cairn.scan.Tags;
import io.cairn.schema.BadValueException;
import io.cairn.schema.RowKey;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks puts and deletes against a table, and turns them into flat rows. For one thread. */
final class MutationEncoder {
  /** What HBase counts for a cell besides its row, family, qualifier and value. */
  private static final int CELL_OVERHEAD = 20;

  private static final ByteString NO_TAGS = ByteString.EMPTY;

  private final List<FamilyFiles> families;
  private final int largestCell;
  private final @Nullable TypeCheck types;
  private final ByteBuilder buffer = new ByteBuilder(256);
  private final FlatRowBuilder builder = new FlatRowBuilder(buffer);
  private final Cell cell = new Cell();

  /** A cell with what settles most comparisons. */
  private record Placed(int family, long word, KeyValue cell) implements Comparable<Placed> {
    @Override
    public int compareTo(Placed other) {
      if (family != other.family || word != other.word) {
        return family != other.family ? family - other.family : Long.compare(word, other.word);
      }
      int order = cell.qualifier().compareTo(other.cell.qualifier());
      order = order != 0 ? order : Long.compare(other.cell.timestamp(), cell.timestamp());
      return order != 0 ? order : other.cell.type().code() - cell.type().code();
    }
  }

  MutationEncoder(View view, int largestCell, @Nullable TypeCheck types) {
    this.families = view.families();
    this.largestCell = largestCell;
    this.types = types;
  }

  static void checkKey(ByteString row) {
    try {
      RowKey.checkLength(row.length());
    } catch (BadValueException e) {
      throw new UsageException(String.valueOf(e.getMessage()));
    }
  }

  /** Checks the key and the families, and that a column is named. It needs no values. */
  void checkShape(Mutation mutation) {
    checkKey(mutation.row());
    mutation.cells().forEach(named -> FamilyFiles.indexOf(families, named.family()));
    if (mutation.cells().isEmpty()) {
      throw new UsageException("the change to row " + quoted(mutation.row()) + " names no column");
    }
  }

  FlatRow encode(Put put) {
    List<KeyValue> cells = put.cells();
    if (cells.isEmpty()) {
      checkShape(put);
    }
    ByteString tags =
        put.ttl().isEmpty() ? NO_TAGS : ttlTag(put, MILLISECONDS.convert(put.ttl().get()));
    FlatRow row = encode(put.row(), cells, tags);
    if (types != null) {
      types.check(row);
    }
    return row;
  }

  private static ByteString ttlTag(Put put, long millis) {
    for (KeyValue given : put.cells()) {
      if (given.timestamp() != KeyValue.NOW && Tags.overflows(given.timestamp(), millis)) {
        throw new UsageException(
            "row %s: the TTL of a cell with the timestamp %d would end beyond all timestamps"
                .formatted(quoted(put.row()), given.timestamp()));
      }
    }
    return Tags.putTtl(new ByteBuilder(), millis).copy();
  }

  /** A delete that names nothing becomes a marker in every family. */
  FlatRow encode(Delete delete) {
    List<KeyValue> markers = delete.cells();
    if (markers.isEmpty()) {
      Delete whole = delete.copy();
      families.forEach(files -> whole.family(files.family().name()));
      markers = whole.cells();
    }
    return encodeMarkers(delete.row(), markers);
  }

  FlatRow encodeMarkers(ByteString key, List<KeyValue> markers) {
    return encode(key, markers, NO_TAGS);
  }

  private FlatRow encode(ByteString key, List<KeyValue> cells, ByteString tags) {
    checkKey(key);
    Placed[] placed = new Placed[cells.size()];
    long stamp = 0;
    for (int i = 0; i < placed.length; i++) {
      KeyValue next = cells.get(i);
      long word = Qualifiers.word(next.qualifier().view());
      placed[i] = new Placed(FamilyFiles.indexOf(families, next.family()), word, next);
      stamp = Math.max(stamp, next.timestamp());
    }
    Arrays.sort(placed);

    buffer.clear();
    builder.start(key.view(), stamp);
    cell.tags().set(tags);
    for (int i = 0; i < placed.length; i++) {
      // The sort is stable, so the last of equal keys is the one that was added last.
      if (i + 1 == placed.length || placed[i].compareTo(placed[i + 1]) != 0) {
        add(key, placed[i]);
      }
    }
    return builder.build();
  }

  private void add(ByteString key, Placed placed) {
    KeyValue given = placed.cell();
    ByteString family = families.get(placed.family()).name();
    long size =
        (long) CELL_OVERHEAD
            + key.length()
            + family.length()
            + given.qualifier().length()
            + given.value().length();
    if (size > largestCell) {
      throw new UsageException(
          "row %s, column %s: the cell has %d bytes with its key; the limit is %d"
              .formatted(
                  quoted(key),
                  Names.quote(given.family() + ":" + given.qualifier()),
                  size,
                  largestCell));
    }
    cell.family().set(family);
    cell.qualifier().set(given.qualifier());
    cell.value().set(given.value());
    cell.setType(given.type().code());
    builder.add(cell, given.timestamp());
  }

  private static String quoted(ByteString key) {
    return Names.quote(key.toString());
  }
}
