package io.cairn.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.cairn.cell.ByteString;
import java.time.Duration;

/** Writes cells. Of two with one column and timestamp, the later wins. */
public final class Put extends Mutation {

  /** Begins a put to a row, which needs at least one cell. */
  public Put(byte[] row) {
    super(row);
  }

  /** The same for a key that a read has returned. */
  public Put(ByteString row) {
    this(row.array());
  }

  /** The same for a key of text. */
  public Put(String row) {
    this(row.getBytes(UTF_8));
  }

  /** Adds a cell, which gets the time of the write. */
  public Put add(String family, byte[] qualifier, byte[] value) {
    return add(family, qualifier, KeyValue.NOW, value);
  }

  /** Adds a cell with a timestamp of the caller's, in epoch milliseconds. */
  public Put add(String family, byte[] qualifier, long timestamp, byte[] value) {
    addCell(family, qualifier, timestamp, KeyValue.Type.PUT, copy(value));
    return this;
  }

  /** Adds a cell whose qualifier is text. */
  public Put add(String family, String qualifier, byte[] value) {
    return add(family, qualifier.getBytes(UTF_8), value);
  }

  /** Adds a cell whose qualifier and value are text. */
  public Put add(String family, String qualifier, String value) {
    return add(family, qualifier, value.getBytes(UTF_8));
  }

  /** Makes the cells expire so long after their timestamps. */
  public Put ttl(Duration ttl) {
    setTtl(ttl);
    return this;
  }

  /** A level in place of the one that the table was opened with. */
  public Put durability(Durability level) {
    durability = level;
    return this;
  }

  /** A put that can be changed apart from this one. */
  public Put copy() {
    Put copy = new Put(row());
    copy.takeFrom(this);
    return copy;
  }
}
