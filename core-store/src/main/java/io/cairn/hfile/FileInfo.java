package io.cairn.hfile;

import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteString;
import io.cairn.cell.ByteView;
import io.cairn.cell.Bytes;
import io.cairn.error.CorruptFileException;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.OptionalLong;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The named values in which a file describes itself.
 *
 * <pre>PBUF, varint length, protobuf message of (name, value) pairs</pre>
 */
public final class FileInfo {
  /** The sequence id of a file from a flush or a compaction. */
  public static final String MAX_SEQUENCE_ID = "MAX_SEQ_ID_KEY";

  /** Present in a file that was written for a bulk load. */
  public static final String BULKLOAD_TIMESTAMP = "BULKLOAD_TIMESTAMP";

  /** True if the cells of a bulk-loaded file keep their own sequence ids. */
  public static final String SKIP_RESET_SEQUENCE_ID = "SKIP_RESET_SEQ_ID";

  /** Present if cells have a field for tags, and 0 if it is always empty. */
  static final String MAX_TAGS_LENGTH = "hfile.MAX_TAGS_LEN";

  /** The least and the greatest timestamp; the least is 0 if a marker hides older cells. */
  public static final String TIME_RANGE = "TIMERANGE";

  private static final String COMPACTION_EVENT = "COMPACTION_EVENT_KEY";
  static final String AVERAGE_KEY_LENGTH = "hfile.AVG_KEY_LEN";
  static final String AVERAGE_VALUE_LENGTH = "hfile.AVG_VALUE_LEN";
  static final String LAST_KEY = "hfile.LASTKEY";
  static final String CREATE_TIME = "hfile.CREATE_TIME_TS";
  static final String TAGS_COMPRESSED = "hfile.TAGS_COMPRESSED";
  static final String KEY_VALUE_VERSION = "KEY_VALUE_VERSION";
  static final String MAX_CELL_SEQUENCE = "MAX_MEMSTORE_TS_KEY";
  static final String ENCODING = "DATA_BLOCK_ENCODING";
  static final String INDEX_ENCODING = "INDEX_BLOCK_ENCODING";
  static final String EARLIEST_PUT = "EARLIEST_PUT_TS";
  static final String BLOOM_TYPE = "BLOOM_FILTER_TYPE";
  static final String BLOOM_PREFIX_LENGTH = "BLOOM_FILTER_PARAM";
  public static final String LAST_BLOOM_KEY = "LAST_BLOOM_KEY";
  static final String DELETE_FAMILY_COUNT = "DELETE_FAMILY_COUNT";

  private final SortedMap<String, ByteString> entries = new TreeMap<>();
  private final String file;

  FileInfo(String file) {
    this.file = file;
  }

  static FileInfo read(ByteView payload, String file) {
    FileInfo info = new FileInfo(file);
    ByteReader in = ByteReader.of(payload);
    int head = in.readInt();
    if (head == ProtoMessage.MAGIC) {
      byte[] message = in.readBytes(in.readVarint()).array();
      for (ProtoMessage pair : ProtoMessage.parse(message, file).messages(1)) {
        info.put(pair.bytes(1).toUtf8(), pair.bytes(2));
      }
    } else {
      // The older form: a count, then a name, a class code and a value for each entry.
      for (int i = 0; i < head; i++) {
        String name = in.readBytes(in.readVLength()).toUtf8();
        in.skip(1);
        info.put(name, in.readBytes(in.readVLength()));
      }
    }
    return info;
  }

  ByteView toPayload() {
    ProtoMessage.Builder pairs = new ProtoMessage.Builder();
    entries.forEach(
        (name, value) ->
            pairs.bytes(
                1,
                new ProtoMessage.Builder()
                    .bytes(1, ByteString.utf8(name))
                    .bytes(2, value)
                    .build()));
    ByteString message = pairs.build();
    ByteBuilder out = new ByteBuilder().putInt(ProtoMessage.MAGIC);
    return out.putVarint(message.length()).put(message).view();
  }

  public SortedMap<String, ByteString> entries() {
    return Collections.unmodifiableSortedMap(entries);
  }

  /** A value of four or eight bytes. */
  public OptionalLong number(String name) {
    ByteString value = entries.get(name);
    if (value == null) {
      return OptionalLong.empty();
    }
    return switch (value.length()) {
      case Integer.BYTES -> OptionalLong.of(Bytes.getInt(value.array(), 0));
      case Long.BYTES -> OptionalLong.of(Bytes.getLong(value.array(), 0));
      default -> throw new CorruptFileException(file, "its file info has no number for " + name);
    };
  }

  /** Whether any cell has a tag. A file may have room for them, and none. */
  public boolean hasTags() {
    return number(MAX_TAGS_LENGTH).orElse(0) > 0;
  }

  /** No cell has an earlier timestamp, and no marker hides one that has. */
  public long leastTimestamp() {
    return timeBound(0, Long.MIN_VALUE);
  }

  /** No cell has a later timestamp. */
  public long greatestTimestamp() {
    return timeBound(Long.BYTES, Long.MAX_VALUE);
  }

  private long timeBound(int offset, long whenUnknown) {
    byte[] range = entries.getOrDefault(TIME_RANGE, ByteString.EMPTY).array();
    // The other form is a protobuf, which starts with letters. It is rare, and need not be heeded.
    return range.length == 2 * Long.BYTES && range[0] == 0
        ? Bytes.getLong(range, offset)
        : whenUnknown;
  }

  public boolean isTrue(String name) {
    ByteString value = entries.getOrDefault(name, ByteString.EMPTY);
    return !value.isEmpty() && value.array()[0] != 0;
  }

  /** The names, in their store, of the files that a compaction has replaced with this one. */
  public List<String> replacedFiles() {
    byte[] event = entries.getOrDefault(COMPACTION_EVENT, ByteString.EMPTY).array();
    if (event.length == 0) {
      return List.of();
    }
    if (event.length < Integer.BYTES || Bytes.getInt(event, 0) != ProtoMessage.MAGIC) {
      throw new CorruptFileException(file, "its file info has no list for " + COMPACTION_EVENT);
    }
    byte[] message = Arrays.copyOfRange(event, Integer.BYTES, event.length);
    return ProtoMessage.parse(message, file).allBytes(1).stream().map(ByteString::toUtf8).toList();
  }

  /** The name of an enum constant; {@code NONE} when absent. */
  String choice(String name) {
    ByteString value = entries.get(name);
    return value == null ? "NONE" : value.toUtf8();
  }

  void put(String name, ByteString value) {
    entries.put(name, value);
  }

  void putInt(String name, int value) {
    put(name, new ByteBuilder().putInt(value).copy());
  }

  void putLong(String name, long value) {
    put(name, new ByteBuilder().putLong(value).copy());
  }

  void putChoice(String name, Enum<?> value) {
    put(name, ByteString.utf8(value.name()));
  }
}
