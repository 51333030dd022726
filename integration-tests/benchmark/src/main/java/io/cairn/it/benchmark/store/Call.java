package io.cairn.it.benchmark.store;

import io.cairn.cli.demo.CallRecords;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.hadoop.hbase.util.Bytes;

/** A row of {@code calls}: its key, and a value for each of the {@link #QUALIFIERS}. */
final class Call {
  static final String FAMILY = "d";

  /** In the order of their bytes, which is the order in which reads return them. */
  static final byte[][] QUALIFIERS =
      CallRecords.COLUMNS.stream().skip(1).map(Bytes::toBytes).toArray(byte[][]::new);

  /** Where the key has its underscore. */
  private static final int SEPARATOR = 11;

  final byte[] key;
  final byte[][] values;

  private Call(byte[] key, byte[][] values) {
    this.key = key;
    this.values = values;
  }

  /** The first lines of a file, which are in random order. */
  static List<Call> read(Path tsv, long limit) throws IOException {
    // Sharing the values that repeat keeps the input small beside the store that is timed.
    Map<Object, byte[]> shared = new HashMap<>();
    Function<String, byte[]> text =
        field -> shared.computeIfAbsent(field, it -> Bytes.toBytes(field));
    Function<Integer, byte[]> number =
        field -> shared.computeIfAbsent(field, it -> Bytes.toBytes(field.intValue()));
    byte[] yes = Bytes.toBytes(true);
    byte[] no = Bytes.toBytes(false);
    try (Stream<String> lines = Files.lines(tsv)) {
      return lines
          .limit(limit)
          .map(line -> line.split("\t"))
          .map(
              fields ->
                  new Call(
                      Bytes.toBytes(fields[0]),
                      new byte[][] {
                        Bytes.toBytes(fields[1]),
                        number.apply(Integer.parseInt(fields[2])),
                        Bytes.toBytes(Double.parseDouble(fields[3])),
                        text.apply(fields[4]),
                        text.apply(fields[5]),
                        Boolean.parseBoolean(fields[6]) ? yes : no,
                        number.apply(Integer.parseInt(fields[7])),
                        Bytes.toBytes(Long.parseLong(fields[8]))
                      }))
          .toList();
    }
  }

  /** One of up to 256 rows with these values, whose keys lie among those of the same caller. */
  Call copy(int number) {
    byte[] other = key.clone();
    other[SEPARATOR] = (byte) number;
    return new Call(other, values);
  }

  /** A key of no row, which sorts next to this one. */
  byte[] absentKey() {
    byte[] absent = key.clone();
    absent[absent.length - 1] = 'x';
    return absent;
  }
}
