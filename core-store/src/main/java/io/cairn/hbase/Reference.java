package io.cairn.hbase;

import io.cairn.cell.ByteString;
import io.cairn.cell.Bytes;
import io.cairn.cell.KeyRange;
import io.cairn.error.CorruptFileException;
import io.cairn.hfile.ProtoMessage;
import java.util.Arrays;
import org.apache.hadoop.io.WritableUtils;

/** Which half of a file a region took over in a split or a merge. The split row is in the top. */
record Reference(ByteString splitRow, boolean top) {
  static Reference read(ProtoMessage message, String file) {
    if (!message.has(2)) {
      throw new CorruptFileException(file, "a reference does not say which half it stands for");
    }
    return new Reference(rowOf(message.bytes(1).array(), file), message.number(2, 0) == 0);
  }

  /** Reads a reference file: a message after the magic, or in the older form a flag and a key. */
  static Reference parse(byte[] bytes, String file) {
    if (bytes.length < Integer.BYTES) {
      throw new CorruptFileException(file, "it is too short for a reference");
    }
    if (Bytes.getInt(bytes, 0) == ProtoMessage.MAGIC) {
      byte[] message = Arrays.copyOfRange(bytes, Integer.BYTES, bytes.length);
      return read(ProtoMessage.parse(message, file), file);
    }
    int keyStart = Math.min(bytes.length, 1 + WritableUtils.decodeVIntSize(bytes[1]));
    byte[] key = Arrays.copyOfRange(bytes, keyStart, bytes.length);
    return new Reference(rowOf(key, file), bytes[0] != 0);
  }

  /** A reference holds a serialized key, which begins with the row and its length. */
  private static ByteString rowOf(byte[] key, String file) {
    if (key.length < Short.BYTES || Bytes.getUnsignedShort(key, 0) > key.length - Short.BYTES) {
      throw new CorruptFileException(file, "a reference has a malformed split key");
    }
    int end = Short.BYTES + Bytes.getUnsignedShort(key, 0);
    return ByteString.wrap(Arrays.copyOfRange(key, Short.BYTES, end));
  }

  /** Whether a split or a merge could have given this to a region. */
  boolean fits(KeyRange region) {
    return top != region.endsBefore(splitRow);
  }

  KeyRange half() {
    return top ? KeyRange.from(splitRow) : new KeyRange(ByteString.EMPTY, splitRow);
  }
}
