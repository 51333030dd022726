package io.cairn.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteString;
import java.time.Duration;

/** Adds to counters: cells of eight bytes, high byte first. One that is absent counts as 0. */
public final class Increment extends Mutation {
  /** Begins an increment of a row's counters. */
  public Increment(byte[] row) {
    super(row);
  }

  /** The same for a key that a read has returned. */
  public Increment(ByteString row) {
    this(row.array());
  }

  /** The same for a key of text. */
  public Increment(String row) {
    this(row.getBytes(UTF_8));
  }

  /** Adds an amount, which may be negative, to one counter. */
  public Increment add(String family, byte[] qualifier, long amount) {
    ByteString bytes = new ByteBuilder(Long.BYTES).putLong(amount).copy();
    addCell(family, qualifier, KeyValue.NOW, KeyValue.Type.PUT, bytes);
    return this;
  }

  /** The same for a qualifier of text. */
  public Increment add(String family, String qualifier, long amount) {
    return add(family, qualifier.getBytes(UTF_8), amount);
  }

  /** Without this, a cell keeps the TTL that it has, from its new timestamp on. */
  public Increment ttl(Duration ttl) {
    setTtl(ttl);
    return this;
  }

  /** A level in place of the one that the table was opened with. */
  public Increment durability(Durability level) {
    durability = level;
    return this;
  }
}
