package io.cairn.load;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import org.apache.hadoop.fs.Path;

/**
 * Cairn's objects as bytes, for the way between a job's driver and its tasks. Never for storage.
 */
public final class Serialized {
  private static final ObjectInputFilter OWN_CLASSES =
      ObjectInputFilter.Config.createFilter(
          "io.cairn.**;java.lang.**;java.util.**;java.time.*;java.net.URI;"
              + Path.class.getName()
              + ";!*");

  private Serialized() {}

  public static byte[] write(Serializable value) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(value);
    }
    return bytes.toByteArray();
  }

  public static <T> T read(byte[] bytes, Class<T> type) throws IOException {
    try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes))) {
      in.setObjectInputFilter(OWN_CLASSES);
      return type.cast(in.readObject());
    } catch (ClassNotFoundException e) {
      throw new IOException("the job's driver and its tasks run different releases of Cairn", e);
    }
  }
}
