package io.cairn.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.cairn.error.UsageException;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Writes cells. Of two with one column and timestamp, the later wins. */
public final class Put extends Mutation {
  private @Nullable Duration ttl;

  public Put(byte[] row) {
    super(row);
  }

  public Put(String row) {
    this(row.getBytes(UTF_8));
  }

  public Put add(String family, byte[] qualifier, byte[] value) {
    return add(family, qualifier, KeyValue.NOW, value);
  }

  public Put add(String family, byte[] qualifier, long timestamp, byte[] value) {
    addCell(family, qualifier, timestamp, KeyValue.Type.PUT, copy(value));
    return this;
  }

  public Put add(String family, String qualifier, byte[] value) {
    return add(family, qualifier.getBytes(UTF_8), value);
  }

  public Put add(String family, String qualifier, String value) {
    return add(family, qualifier, value.getBytes(UTF_8));
  }

  /** Makes these cells expire so long after their timestamps, or when their family's TTL ends. */
  public Put ttl(Duration ttl) {
    if (ttl.toMillis() < 1) {
      throw new UsageException("a cell's TTL must be at least 1 ms, not " + ttl);
    }
    this.ttl = ttl;
    return this;
  }

  public Optional<Duration> ttl() {
    return Optional.ofNullable(ttl);
  }

  public Put durability(Durability level) {
    durability = level;
    return this;
  }
}
