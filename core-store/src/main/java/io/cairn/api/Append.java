package io.cairn.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.cairn.cell.ByteString;
import java.time.Duration;

/** Adds bytes to the end of values. One that is absent counts as empty. */
public final class Append extends Mutation {
  public Append(byte[] row) {
    super(row);
  }

  public Append(ByteString row) {
    this(row.array());
  }

  public Append(String row) {
    this(row.getBytes(UTF_8));
  }

  public Append add(String family, byte[] qualifier, byte[] suffix) {
    addCell(family, qualifier, KeyValue.NOW, KeyValue.Type.PUT, copy(suffix));
    return this;
  }

  public Append add(String family, String qualifier, String suffix) {
    return add(family, qualifier.getBytes(UTF_8), suffix.getBytes(UTF_8));
  }

  /** Without this, a cell keeps the TTL that it has, from its new timestamp on. */
  public Append ttl(Duration ttl) {
    setTtl(ttl);
    return this;
  }

  public Append durability(Durability level) {
    durability = level;
    return this;
  }
}
