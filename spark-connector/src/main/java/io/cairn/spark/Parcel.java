package io.cairn.spark;

import java.io.Serializable;
import org.apache.spark.sql.connector.write.WriterCommitMessage;
import org.apache.spark.util.Utils;

/**
 * A task's result on its way to the driver. Spark may be set to send it by Kryo, which fails on
 * records.
 */
final class Parcel implements WriterCommitMessage {
  private static final long serialVersionUID = 1L;

  private final byte[] bytes;

  Parcel(Serializable content) {
    this.bytes = Utils.serialize(content);
  }

  <T> T open(Class<T> type) {
    return type.cast(Utils.deserialize(bytes, type.getClassLoader()));
  }
}
