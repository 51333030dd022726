package io.cairn.it.benchmark.store;

import io.cairn.schema.Schema;
import java.util.List;

/** What a store is opened with. */
record Setup(String location, Schema schema, Trial.Usage usage, long cacheBytes, boolean fsync) {
  /** The column that increments count in, in the first family. */
  static final byte[] COUNTER = {'n'};

  List<String> families() {
    return Field.allOf(schema).stream().map(field -> field.family).distinct().toList();
  }
}
