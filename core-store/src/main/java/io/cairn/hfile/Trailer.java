package io.cairn.hfile;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteString;
import io.cairn.cell.ByteView;
import io.cairn.cell.Bytes;
import io.cairn.error.CairnException;
import io.cairn.error.CorruptFileException;
import io.cairn.error.Names;
import java.util.Set;

/**
 * The end of a file. It has no checksum, so a reader believes only what the blocks confirm.
 *
 * <pre>magic, varint length, protobuf message, zeros, u8 minor version, u24 major version</pre>
 *
 * @param rootOffset the root of the data index, which begins the blocks that are read on opening
 * @param indexSize the payloads of all data index blocks, before compression
 * @param uncompressedSize roughly the size of the file without compression
 */
record Trailer(
    int majorVersion,
    long fileInfoOffset,
    long rootOffset,
    long indexSize,
    long uncompressedSize,
    int rootEntries,
    long cellCount,
    int indexLevels,
    long lastDataBlockOffset,
    Compression compression) {
  static final int WRITTEN_VERSION = 3;

  private static final int MINOR_VERSION = 3;
  private static final int FIRST_PROTOBUF_MINOR_VERSION = 2;
  private static final long MAGIC = Bytes.getLong("TRABLK\"$".getBytes(US_ASCII), 0);
  private static final String HBASE = "org.apache.hadoop.hbase.";
  private static final String COMPARATOR = HBASE + "KeyValue$KVComparator";
  private static final Set<String> CELL_ORDERS =
      Set.of(
          COMPARATOR,
          HBASE + "KeyValue$KeyComparator",
          HBASE + "CellComparator",
          HBASE + "CellComparatorImpl",
          HBASE + "InnerStoreCellComparator");

  static int size(int majorVersion) {
    return majorVersion == 2 ? 212 : 4096;
  }

  /** Reads the trailer at the end of {@code tail}, and refuses what Cairn cannot honour. */
  static Trailer read(ByteView tail, String file) {
    int version = tail.length() < size(2) ? 0 : Bytes.getInt(tail.array(), tail.end() - 4);
    int major = version & 0xFFFFFF;
    int start = tail.end() - size(major);
    if (major < 2
        || major > 3
        || start < tail.offset()
        || Bytes.getLong(tail.array(), start) != MAGIC) {
      throw new CorruptFileException(
          file, "it is cut short, or is no HFile of version 2 or 3: it does not end in a trailer");
    }
    if (major == 2 && version >>> 24 < FIRST_PROTOBUF_MINOR_VERSION) {
      throw refuse(
          file, "is an HFile of version 2." + (version >>> 24) + ", from before HBase 0.96");
    }
    ByteReader in = ByteReader.of(new ByteView().set(tail.array(), start, size(major)));
    in.skip(Long.BYTES);
    try {
      return of(major, ProtoMessage.parse(in.readBytes(in.readVarint()).array(), file), file);
    } catch (MalformedException e) {
      throw new CorruptFileException(file, "its trailer " + e.getMessage(), e);
    }
  }

  private static Trailer of(int major, ProtoMessage message, String file) {
    if (message.has(13) || message.has(14) || message.has(15)) {
      throw refuse(file, "uses encryption");
    }
    String comparator = message.bytes(11).toUtf8();
    if (message.has(11) && !CELL_ORDERS.contains(comparator)) {
      throw refuse(file, "is sorted by the comparator " + Names.quote(comparator));
    }
    return new Trailer(
        major,
        message.number(1, -1),
        message.number(2, -1),
        message.number(3, 0),
        message.number(4, 0),
        (int) message.number(5, 0),
        message.number(7, 0),
        (int) message.number(8, 0),
        message.number(10, -1),
        compression(message.number(12, Compression.NONE.id()), file));
  }

  private static Compression compression(long id, String file) {
    for (Compression known : Compression.values()) {
      if (known.id() == id) {
        return known;
      }
    }
    throw refuse(
        file, "uses the codec " + (id == 7 ? "LZMA" : id == 8 ? "BROTLI" : "number " + id));
  }

  static CairnException refuse(String file, String feature) {
    return new CairnException(file + " " + feature + ", which Cairn does not read");
  }

  byte[] toBytes() {
    ByteString message =
        new ProtoMessage.Builder()
            .number(1, fileInfoOffset)
            .number(2, rootOffset)
            .number(3, indexSize)
            .number(4, uncompressedSize)
            .number(5, rootEntries)
            .number(6, 0)
            .number(7, cellCount)
            .number(8, indexLevels)
            .number(9, cellCount == 0 ? -1 : 0)
            .number(10, lastDataBlockOffset)
            .bytes(11, ByteString.utf8(COMPARATOR))
            .number(12, compression.id())
            .build();
    ByteBuilder out = new ByteBuilder().putLong(MAGIC).putVarint(message.length()).put(message);
    out.put(new byte[size(majorVersion) - Integer.BYTES - out.length()]);
    return out.putInt(MINOR_VERSION << 24 | majorVersion).copy().array();
  }
}
