package io.cairn.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.cairn.cell.ByteString;
import java.time.Duration;

/** Writes cells. Of two with one column and timestamp, the later wins. */
public final class Put extends Mutation {

  public Put(byte[] row) {
    super(row);
  }

  public Put(ByteString row) {
    this(row.array());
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

  public Put ttl(Duration ttl) {
    setTtl(ttl);
    return this;
  }

  public Put durability(Durability level) {
    durability = level;
    return this;
  }

  public Put copy() {
    Put copy = new Put(row());
    copy.takeFrom(this);
    return copy;
  }
}
