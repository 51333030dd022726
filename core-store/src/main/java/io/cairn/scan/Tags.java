package io.cairn.scan;

import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteView;
import io.cairn.cell.Bytes;
import io.cairn.cell.Cell;
import io.cairn.error.CairnException;
import io.cairn.error.CorruptFileException;
import io.cairn.error.Names;
import java.time.Duration;
import java.util.Optional;

/** The tags of a cell. Each is: u16 length of what follows, u8 type, value. */
public final class Tags {
  /** Marks a cell whose value points into a MOB file. */
  static final int MOB_REFERENCE = 5;

  /** Names the table that owns the MOB file. */
  public static final int MOB_TABLE = 6;

  private static final int ACL = 1;
  private static final int VISIBILITY = 2;
  private static final int VISIBILITY_FORMAT = 4;
  private static final int VISIBILITY_TEXT = 7;
  private static final int TTL = 8;

  private static final int HEADER = Short.BYTES + 1;

  /**
   * A read adds a TTL to its timestamp and, as in HBase, takes a sum that overflows for the past.
   */
  private static final long LONGEST_TTL = 1L << 60;

  private Tags() {}

  /** Appends the tag that makes a cell expire {@code millis} after its timestamp. */
  public static ByteBuilder putTtl(ByteBuilder tags, long millis) {
    return tags.putShort(1 + Long.BYTES).putByte(TTL).putLong(Math.min(millis, LONGEST_TTL));
  }

  /** Whether such a tag would make a cell with this timestamp look expired at once. */
  public static boolean overflows(long timestamp, long millis) {
    return timestamp > Long.MAX_VALUE - Math.min(millis, LONGEST_TTL);
  }

  /** The TTL among tags that a scan has returned. */
  public static Optional<Duration> ttlIn(ByteView tags) {
    ByteView value = new ByteView();
    return find(tags, TTL, value)
        ? Optional.of(Duration.ofMillis(Math.max(1, Bytes.getLong(value.array(), value.offset()))))
        : Optional.empty();
  }

  /** Points {@code value} at the first tag of a type, among tags that a scan has returned. */
  public static boolean find(ByteView tags, int type, ByteView value) {
    byte[] array = tags.array();
    for (int at = tags.offset(); at < tags.end(); at += size(array, at)) {
      if (type(array, at) == type) {
        value.set(array, at + HEADER, size(array, at) - HEADER);
        return true;
      }
    }
    return false;
  }

  /** Appends the tags that still hold once a MOB pointer has been replaced by its value. */
  static ByteBuilder putWithoutMob(ByteBuilder out, ByteView tags) {
    byte[] array = tags.array();
    for (int at = tags.offset(); at < tags.end(); at += size(array, at)) {
      if (type(array, at) != MOB_REFERENCE && type(array, at) != MOB_TABLE) {
        out.put(array, at, size(array, at));
      }
    }
    return out;
  }

  /** Whether the cell has outlived a TTL of its own. Refuses tags that restrict who may read it. */
  static boolean hasExpired(Cell cell, long now, String file) {
    return lastLiveTime(cell, cell.timestamp(), file) < now;
  }

  /** The last moment before a TTL of its own ends a cell that has this timestamp. */
  public static long lastLiveTime(Cell cell, long timestamp, String file) {
    byte[] array = cell.tags().array();
    int end = cell.tags().end();
    long last = Long.MAX_VALUE;
    for (int at = cell.tags().offset(); at < end; at += size(array, at)) {
      if (end - at < HEADER || size(array, at) < HEADER || size(array, at) > end - at) {
        throw new CorruptFileException(file, "row " + row(cell) + " has a tag of a wrong length");
      }
      switch (type(array, at)) {
        case ACL -> throw refusal("cell ACLs", cell, file);
        case VISIBILITY, VISIBILITY_FORMAT, VISIBILITY_TEXT ->
            throw refusal("visibility labels", cell, file);
        case TTL -> {
          if (size(array, at) != HEADER + Long.BYTES) {
            throw new CorruptFileException(file, "row " + row(cell) + " has a malformed TTL tag");
          }
          last = Math.min(last, timestamp + Bytes.getLong(array, at + HEADER));
        }
        default -> {}
      }
    }
    return last;
  }

  private static CairnException refusal(String feature, Cell cell, String file) {
    return new CairnException(
        "%s uses %s (first seen in row %s), which only HBase can enforce"
            .formatted(file, feature, row(cell)));
  }

  private static String row(Cell cell) {
    return Names.quote(cell.row().toString());
  }

  private static int size(byte[] array, int at) {
    return Short.BYTES + Bytes.getUnsignedShort(array, at);
  }

  private static int type(byte[] array, int at) {
    return array[at + Short.BYTES] & 0xFF;
  }
}
