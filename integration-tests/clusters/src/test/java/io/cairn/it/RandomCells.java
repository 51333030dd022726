package io.cairn.it;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.TreeSet;
import org.apache.hadoop.hbase.CellComparator;
import org.apache.hadoop.hbase.CellUtil;
import org.apache.hadoop.hbase.KeyValue;
import org.apache.hadoop.hbase.util.Bytes;

/** Sorted cells that are hard on an HFile writer, in any family. */
record RandomCells(List<byte[]> rows, List<KeyValue> cells) {
  static final List<byte[]> QUALIFIERS =
      List.of(
          new byte[0],
          new byte[] {0},
          Bytes.toBytes("a"),
          Bytes.toBytes("ab"),
          new byte[] {-1, -128, 5});

  /** Few byte values, so that keys share prefixes; the signed ones trip comparators and hashes. */
  private static final byte[] ALPHABET = {0, 1, 'a', 'b', 127, -128, -2, -1};

  private static final long[] TIMESTAMPS = {0, 1, 255, 256, 1_700_000_000_000L, Long.MAX_VALUE - 1};
  private static final int LARGER_THAN_CODEC_BUFFERS = 300_000;

  /** Binary keys, several versions, markers of all kinds, a row of many blocks and a huge cell. */
  static RandomCells varied(Random random) {
    TreeSet<KeyValue> cells = new TreeSet<>(CellComparator.getInstance());
    for (int i = 0; i < 150; i++) {
      byte[] row = key(random, 1 + random.nextInt(i % 30 == 0 ? 3000 : 9));
      for (int n = 1 + random.nextInt(8); n > 0; n--) {
        cells.add(cell(random, row));
      }
    }
    byte[] wide = key(random, 4);
    for (int i = 0; i < 150; i++) {
      cells.add(put(wide, key(random, 1 + random.nextInt(200)), value(random, 20)));
    }
    cells.add(put(key(random, 5), QUALIFIERS.get(2), value(random, LARGER_THAN_CODEC_BUFFERS)));
    return of(cells);
  }

  /** Rows that differ only at their far end, up to the longest: index keys cannot be shortened. */
  static RandomCells longKeys(Random random) {
    TreeSet<KeyValue> cells = new TreeSet<>(CellComparator.getInstance());
    byte[] prefix = key(random, Short.MAX_VALUE - 6);
    for (int i = 0; i < 150; i++) {
      cells.add(
          put(
              Bytes.add(prefix, key(random, 3 + random.nextInt(4))),
              QUALIFIERS.get(2),
              value(random, 5)));
    }
    return of(cells);
  }

  private static RandomCells of(TreeSet<KeyValue> cells) {
    TreeSet<byte[]> rows = new TreeSet<>(Bytes.BYTES_COMPARATOR);
    cells.forEach(cell -> rows.add(CellUtil.cloneRow(cell)));
    return new RandomCells(List.copyOf(rows), List.copyOf(cells));
  }

  List<KeyValue> in(byte[] family) {
    return cells.stream()
        .map(
            cell ->
                new KeyValue(
                    CellUtil.cloneRow(cell),
                    family,
                    CellUtil.cloneQualifier(cell),
                    cell.getTimestamp(),
                    KeyValue.Type.codeToType(cell.getTypeByte()),
                    CellUtil.cloneValue(cell)))
        .toList();
  }

  /** Each row, and a key beside it that is seldom a row. */
  List<byte[]> probes() {
    List<byte[]> probes = new ArrayList<>(rows);
    for (byte[] row : rows) {
      byte[] near = row.clone();
      near[near.length - 1]++;
      probes.add(near);
    }
    return probes;
  }

  /** A put, or one time in six a delete marker. */
  private static KeyValue.Type type(Random random) {
    return switch (random.nextInt(50)) {
      case 0 -> KeyValue.Type.DeleteFamily;
      case 1, 2 -> KeyValue.Type.DeleteFamilyVersion;
      case 3, 4 -> KeyValue.Type.DeleteColumn;
      case 5, 6, 7, 8 -> KeyValue.Type.Delete;
      default -> KeyValue.Type.Put;
    };
  }

  /**
   * A cell of a random type. HBase 2.6 can loop for ever where a marker in the column of the empty
   * qualifier is followed by a cell of its timestamp and the next lower type. So that column gets
   * only puts and family markers, whose types are not neighbours.
   */
  static KeyValue cell(Random random, byte[] row, byte[] family, long timestamp) {
    KeyValue.Type type = type(random);
    int firstQualifier = type == KeyValue.Type.Put ? 0 : 1;
    byte[] qualifier =
        QUALIFIERS.get(hidesFamily(type) ? 0 : random.nextInt(firstQualifier, QUALIFIERS.size()));
    byte[] value = value(random, type == KeyValue.Type.Put ? random.nextInt(40) : 0);
    return new KeyValue(row, family, qualifier, timestamp, type, value);
  }

  static byte[] key(Random random, int length) {
    byte[] key = new byte[length];
    for (int i = 0; i < length; i++) {
      key[i] = ALPHABET[random.nextInt(ALPHABET.length)];
    }
    return key;
  }

  /**
   * What HBase reads from a row with both family markers and cells of the empty qualifier depends
   * on where blocks end, which two writers choose differently. So rows of even length get the
   * former, and others the latter.
   */
  private static KeyValue cell(Random random, byte[] row) {
    while (true) {
      KeyValue cell = cell(random, row, new byte[0], TIMESTAMPS[random.nextInt(TIMESTAMPS.length)]);
      boolean marker = hidesFamily(KeyValue.Type.codeToType(cell.getTypeByte()));
      if (cell.getQualifierLength() > 0 || marker == (row.length % 2 == 0)) {
        return cell;
      }
    }
  }

  static boolean hidesFamily(KeyValue.Type type) {
    return type == KeyValue.Type.DeleteFamily || type == KeyValue.Type.DeleteFamilyVersion;
  }

  private static KeyValue put(byte[] row, byte[] qualifier, byte[] value) {
    return new KeyValue(row, new byte[0], qualifier, Long.MAX_VALUE - 1, value);
  }

  private static byte[] value(Random random, int length) {
    byte[] value = new byte[length];
    random.nextBytes(value);
    return value;
  }
}
