package io.cairn.spark.engine;

import java.io.Serializable;
import org.apache.spark.sql.connector.write.WriterCommitMessage;
import org.apache.spark.util.Utils;

/**
 * A task's result on its way to the driver. Spark may be set to send it by Kryo, which fails on
 * records.
 */
public final class Parcel implements WriterCommitMessage {
  private static final long serialVersionUID = 1L;

  private final byte[] bytes;

  public Parcel(Serializable content) {
    this.bytes = Utils.serialize(content);
  }

  public <T> T open(Class<T> type) {
    return type.cast(Utils.deserialize(bytes, type.getClassLoader()));
  }
}
