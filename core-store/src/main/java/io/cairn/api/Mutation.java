package io.cairn.api;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.cairn.cell.ByteString;
import io.cairn.error.UsageException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A change to one row, which readers see whole or not at all. It copies the arrays that it is
 * given, and belongs to one thread. A name or a key that is given as text stands for its UTF-8.
 */
public abstract sealed class Mutation implements Operation permits Put, Delete, Increment, Append {
  private final ByteString row;
  private final List<KeyValue> cells = new ArrayList<>();
  @Nullable Durability durability;
  private @Nullable Duration ttl;

  Mutation(byte[] row) {
    this.row = copy(row);
  }

  static ByteString copy(byte[] bytes) {
    return ByteString.wrap(bytes.clone());
  }

  static long checked(long timestamp) {
    if (timestamp < 0) {
      throw new UsageException("a timestamp cannot be negative, but is " + timestamp);
    }
    return timestamp;
  }

  final void setTtl(Duration ttl) {
    if (MILLISECONDS.convert(ttl) < 1) {
      throw new UsageException("a cell's TTL must be at least 1 ms, not " + ttl);
    }
    this.ttl = ttl;
  }

  /** How long after their timestamps the cells expire, if their family's TTL does not end first. */
  public final Optional<Duration> ttl() {
    return Optional.ofNullable(ttl);
  }

  /** Gives a new mutation the cells and the settings of another. */
  final void takeFrom(Mutation other) {
    cells.addAll(other.cells);
    durability = other.durability;
    ttl = other.ttl;
  }

  final void addCell(
      String family, byte[] qualifier, long timestamp, KeyValue.Type type, ByteString value) {
    cells.add(new KeyValue(family, copy(qualifier), checked(timestamp), type, value));
  }

  @Override
  public final ByteString row() {
    return row;
  }

  /** What has been added so far, in that order. */
  public final List<KeyValue> cells() {
    return List.copyOf(cells);
  }

  /** Empty for the level that the table was opened with. */
  public final Optional<Durability> durability() {
    return Optional.ofNullable(durability);
  }

  @Override
  public final String toString() {
    return getClass().getSimpleName() + " " + row + " " + cells;
  }
}
