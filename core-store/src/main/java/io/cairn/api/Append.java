package io.cairn.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.cairn.cell.ByteString;
import java.time.Duration;

/** Adds bytes to the end of values. One that is absent counts as empty. */
public final class Append extends Mutation {
  /** Begins an append to a row's values. */
  public Append(byte[] row) {
    super(row);
  }

  /** The same for a key that a read has returned. */
  public Append(ByteString row) {
    this(row.array());
  }

  /** The same for a key of text. */
  public Append(String row) {
    this(row.getBytes(UTF_8));
  }

  /** Adds bytes to the end of one value. */
  public Append add(String family, byte[] qualifier, byte[] suffix) {
    addCell(family, qualifier, KeyValue.NOW, KeyValue.Type.PUT, copy(suffix));
    return this;
  }

  /** The same for text. */
  public Append add(String family, String qualifier, String suffix) {
    return add(family, qualifier.getBytes(UTF_8), suffix.getBytes(UTF_8));
  }

  /** Without this, a cell keeps the TTL that it has, from its new timestamp on. */
  public Append ttl(Duration ttl) {
    setTtl(ttl);
    return this;
  }

  /** A level in place of the one that the table was opened with. */
  public Append durability(Durability level) {
    durability = level;
    return this;
  }
}
