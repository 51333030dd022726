package io.cairn.it.benchmark.store;

import io.cairn.schema.Schema;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.hbase.util.Bytes;

/** A row: its key, and a value for each of its fields. */
final class Entry {
  /** Where the key of a call has its underscore. */
  private static final int SEPARATOR = 11;

  private static final int MOST_SHARED_VALUES = 1 << 17;

  final byte[] key;
  final Field[] fields;
  final byte[][] values;

  private Entry(byte[] key, Field[] fields, byte[][] values) {
    this.key = key;
    this.fields = fields;
    this.values = values;
  }

  /** The first lines of a file. An empty field gives no cell. */
  static List<Entry> read(Path tsv, Schema schema, long limit) throws IOException {
    Field[] all = Field.allOf(schema).toArray(Field[]::new);
    // Sharing the values that repeat keeps the input small beside the store that is timed.
    Map<ByteBuffer, byte[]> shared = new HashMap<>();
    try (Stream<String> lines = Files.lines(tsv)) {
      return lines.limit(limit).map(line -> parse(line.split("\t", -1), all, shared)).toList();
    }
  }

  private static Entry parse(String[] texts, Field[] all, Map<ByteBuffer, byte[]> shared) {
    Field[] fields =
        Stream.of(all).filter(it -> !texts[it.position].isEmpty()).toArray(Field[]::new);
    byte[][] values = new byte[fields.length][];
    for (int i = 0; i < values.length; i++) {
      byte[] value = fields[i].encode(texts[fields[i].position]);
      if (shared.size() < MOST_SHARED_VALUES) {
        shared.putIfAbsent(ByteBuffer.wrap(value), value);
      }
      values[i] = shared.getOrDefault(ByteBuffer.wrap(value), value);
    }
    return new Entry(Bytes.toBytes(texts[0]), fields.length == all.length ? all : fields, values);
  }

  Entry withKey(byte[] other) {
    return new Entry(other, fields, values);
  }

  /** One of up to 256 rows with a call's values, whose keys lie among those of the same caller. */
  Entry copy(int number) {
    byte[] other = key.clone();
    other[SEPARATOR] = (byte) number;
    return withKey(other);
  }

  /** A key of no row, which sorts next to this one. */
  byte[] absentKey() {
    byte[] absent = key.clone();
    absent[absent.length - 1] = 'x';
    return absent;
  }
}
