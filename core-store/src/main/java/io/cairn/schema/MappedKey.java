package io.cairn.schema;

import io.cairn.cell.ByteString;
import io.cairn.cell.Cell;
import io.cairn.error.UsageException;

/**
 * What a mapping says about one part of its key. A length of 0 and an empty delimiter are not
 * given.
 */
record MappedKey(ValueFormat format, int length, ByteString delimiter, boolean reversed) {
  private static final ByteString STRING_END = ByteString.wrap(new byte[1]);

  MappedKey {
    if (length < 0 || length > Cell.MAX_ROW_LENGTH) {
      throw new UsageException("a key part cannot have a length of " + length);
    }
  }

  KeyPart salt(String name) {
    Frame frame = new Frame(length, delimiter);
    if (frame.takesTheRest()) {
      throw new UsageException("a salt needs a length or a delimiter");
    }
    return new SaltPart(name, frame);
  }

  KeyPart part(int column, ColumnType type, boolean first, boolean last) {
    if (type.isNested()) {
      throw new UsageException("an array, a map or a struct cannot be a part of the key");
    }
    ValueCodec codec = new ValueCodec(type, format);
    int width = codec.fixedWidth();
    if (width > 0 && length > 0 && length != width) {
      throw new UsageException(
          "%s takes %d bytes, not %d; if the key holds it as text, end its col with #s"
              .formatted(type, width, length));
    }
    if (reversed && type.kind() != ColumnType.Kind.BIGINT && !(type.isTime() && width > 0)) {
      throw new UsageException("only a bigint, or a date or timestamp in bytes, can be reversed");
    }
    // SHC ignores the length of a string that is the whole key, and catalogs rely on that.
    boolean wholeKey = first && last && type.width() == 0 && delimiter.isEmpty();
    Frame frame = new Frame(wholeKey ? 0 : Math.max(width, length), delimiter);
    if (frame.takesTheRest() && !last) {
      if (type.kind() != ColumnType.Kind.STRING && format != ValueFormat.TEXT) {
        throw new UsageException(
            "a " + type + " that is not the last part of the key needs a length or a delimiter");
      }
      frame = new Frame(0, STRING_END);
    }
    return frame.takesTheRest() && type.width() == 0
        ? new OrderedBytes(column, false, false)
        : new MappedPart(column, type, codec, frame, reversed);
  }
}
