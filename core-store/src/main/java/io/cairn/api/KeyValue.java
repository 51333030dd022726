package io.cairn.api;

import static java.util.Objects.requireNonNull;

import io.cairn.cell.ByteString;
import io.cairn.cell.Bytes;
import io.cairn.cell.CellType;
import io.cairn.cell.FlatRow;
import io.cairn.error.CairnException;
import io.cairn.error.Names;

/**
 * One cell of a result, or of a change to a row.
 *
 * @param timestamp epoch milliseconds; in a change, {@link #NOW} unless the user has given one
 */
public record KeyValue(
    String family, ByteString qualifier, long timestamp, Type type, ByteString value) {
  /** Stands for the time at which a change is written. */
  public static final long NOW = FlatRow.UNSTAMPED;

  /** What a cell does. Results hold only puts. */
  public enum Type {
    /** Holds a value. */
    PUT(CellType.PUT),
    /** Hides the version of its column that has its timestamp. */
    DELETE_VERSION(CellType.DELETE),
    /** Hides the cells of its family that have its timestamp. */
    DELETE_FAMILY_VERSION(CellType.DELETE_FAMILY_VERSION),
    /** Hides the versions of its column up to its timestamp. */
    DELETE_COLUMN(CellType.DELETE_COLUMN),
    /** Hides the cells of its family up to its timestamp. */
    DELETE_FAMILY(CellType.DELETE_FAMILY);

    private final int code;

    Type(int code) {
      this.code = code;
    }

    /** The code of {@link CellType}. */
    public int code() {
      return code;
    }
  }

  public KeyValue {
    requireNonNull(family, "family");
  }

  /**
   * The value as a counter. An error names the row.
   *
   * @hidden
   */
  public long counterIn(ByteString row) {
    if (value.length() != Long.BYTES) {
      throw new CairnException(
          "row %s, column %s is no counter: it has %d bytes, not 8"
              .formatted(
                  Names.quote(row.toString()),
                  Names.quote(family + ":" + qualifier),
                  value.length()));
    }
    return Bytes.getLong(value.array(), 0);
  }

  @Override
  public String toString() {
    String column =
        Names.printable(family) + ":" + qualifier + (timestamp == NOW ? "" : "@" + timestamp);
    return type == Type.PUT ? column + "=" + value : column + " " + type;
  }
}
