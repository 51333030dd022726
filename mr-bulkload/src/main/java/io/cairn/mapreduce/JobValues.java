package io.cairn.mapreduce;

import io.cairn.load.Serialized;
import java.io.IOException;
import java.io.Serializable;
import java.util.Base64;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;

/** Objects in a job's configuration, in a form that it neither trims nor expands. */
final class JobValues {
  private JobValues() {}

  static void set(Configuration job, String key, Serializable value) throws IOException {
    job.set(key, Base64.getEncoder().encodeToString(Serialized.write(value)));
  }

  static <T> Optional<T> get(Configuration job, String key, Class<T> type) throws IOException {
    String text = job.get(key);
    return text == null
        ? Optional.empty()
        : Optional.of(Serialized.read(Base64.getDecoder().decode(text), type));
  }
}
