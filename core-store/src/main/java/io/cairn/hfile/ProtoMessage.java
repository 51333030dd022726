package io.cairn.hfile;

import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.UnknownFieldSet;
import io.cairn.cell.ByteString;
import io.cairn.error.CorruptFileException;
import java.util.List;

/** A protobuf message from one of HBase's files, read by field number. */
public final class ProtoMessage {
  /** The four bytes that HBase puts before some messages: {@code PBUF}. */
  public static final int MAGIC = 0x50425546;

  private final UnknownFieldSet fields;
  private final String file;

  private ProtoMessage(UnknownFieldSet fields, String file) {
    this.fields = fields;
    this.file = file;
  }

  /** Parses bytes from {@code file}, which is named in errors. */
  public static ProtoMessage parse(byte[] bytes, String file) {
    try {
      return new ProtoMessage(UnknownFieldSet.parseFrom(bytes), file);
    } catch (InvalidProtocolBufferException e) {
      throw new CorruptFileException(file, "a protobuf message in it is cut short or garbled", e);
    }
  }

  /**
   * Checks that the message has just the fields of a pattern. For a message without a checksum, in
   * which a damaged tag would pass for a field of a later release, and hide what it stands for.
   *
   * @param pattern a letter for each field from 1 on: {@code n} for at most one number, {@code b}
   *     for at most one string of bytes or message, and {@code B} for any number of those
   */
  public ProtoMessage requireShape(String pattern) {
    fields
        .asMap()
        .forEach(
            (number, field) -> {
              char kind = number <= pattern.length() ? pattern.charAt(number - 1) : '?';
              int others =
                  field.getFixed32List().size()
                      + field.getFixed64List().size()
                      + field.getGroupList().size();
              if (others > 0
                  || field.getVarintList().size() > (kind == 'n' ? 1 : 0)
                  || (kind != 'B'
                      && field.getLengthDelimitedList().size() > (kind == 'b' ? 1 : 0))) {
                throw new CorruptFileException(
                    file, "a protobuf message in it has an unexpected field " + number);
              }
            });
    return this;
  }

  public boolean has(int field) {
    return fields.hasField(field);
  }

  /** An integer, boolean or enum field. */
  public long number(int field, long whenAbsent) {
    List<Long> values = fields.getField(field).getVarintList();
    return values.isEmpty() ? whenAbsent : values.get(values.size() - 1);
  }

  /** A string or bytes field; empty when absent. */
  public ByteString bytes(int field) {
    var values = fields.getField(field).getLengthDelimitedList();
    return values.isEmpty()
        ? ByteString.EMPTY
        : ByteString.wrap(values.get(values.size() - 1).toByteArray());
  }

  /** A message field that must be present. */
  public ProtoMessage message(int field) {
    if (!has(field)) {
      throw new CorruptFileException(file, "a protobuf message in it lacks field " + field);
    }
    return parse(bytes(field).array(), file);
  }

  /** A repeated bytes field. */
  List<ByteString> allBytes(int field) {
    return fields.getField(field).getLengthDelimitedList().stream()
        .map(value -> ByteString.wrap(value.toByteArray()))
        .toList();
  }

  /** A repeated message field. */
  public List<ProtoMessage> messages(int field) {
    return allBytes(field).stream().map(value -> parse(value.array(), file)).toList();
  }

  /** Builds a message; a field that is set twice is repeated. */
  public static final class Builder {
    private final UnknownFieldSet.Builder fields = UnknownFieldSet.newBuilder();

    public Builder number(int field, long value) {
      fields.mergeField(field, UnknownFieldSet.Field.newBuilder().addVarint(value).build());
      return this;
    }

    public Builder bytes(int field, ByteString value) {
      var copy = com.google.protobuf.ByteString.copyFrom(value.array());
      fields.mergeField(field, UnknownFieldSet.Field.newBuilder().addLengthDelimited(copy).build());
      return this;
    }

    public ByteString build() {
      return ByteString.wrap(fields.build().toByteArray());
    }
  }
}
