package io.cairn.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.cairn.cell.ByteString;

/**
 * Deletes a whole row, or only what is named. As in HBase, a delete also hides cells that are
 * written later with a timestamp of the user's that it covers, until a major compaction.
 */
public final class Delete extends Mutation {
  private static final byte[] NO_QUALIFIER = {};

  private final long upTo;

  /** Deletes all of a row, unless a family or a column is then named. */
  public Delete(byte[] row) {
    this(row, KeyValue.NOW);
  }

  /** The same for a key that a read has returned. */
  public Delete(ByteString row) {
    this(row.array());
  }

  /** The same for a key of text. */
  public Delete(String row) {
    this(row.getBytes(UTF_8));
  }

  /** Deletes only cells up to this timestamp, where no other is given. */
  public Delete(byte[] row, long upTo) {
    super(row);
    this.upTo = checked(upTo);
  }

  /** The latest timestamp that is deleted; {@link KeyValue#NOW} unless one was given. */
  public long upTo() {
    return upTo;
  }

  /** All the cells of a family. */
  public Delete family(String family) {
    return family(family, upTo);
  }

  /** The cells of a family up to a timestamp. */
  public Delete family(String family, long upTo) {
    return mark(family, NO_QUALIFIER, upTo, KeyValue.Type.DELETE_FAMILY);
  }

  /** The cells of a family that have this timestamp. */
  public Delete familyVersion(String family, long timestamp) {
    return mark(family, NO_QUALIFIER, timestamp, KeyValue.Type.DELETE_FAMILY_VERSION);
  }

  /** All versions of a column. */
  public Delete column(String family, byte[] qualifier) {
    return column(family, qualifier, upTo);
  }

  /** The same for a qualifier of text. */
  public Delete column(String family, String qualifier) {
    return column(family, qualifier.getBytes(UTF_8));
  }

  /** The versions of a column up to a timestamp. */
  public Delete column(String family, byte[] qualifier, long upTo) {
    return mark(family, qualifier, upTo, KeyValue.Type.DELETE_COLUMN);
  }

  /** One version of a column. */
  public Delete version(String family, byte[] qualifier, long timestamp) {
    return mark(family, qualifier, timestamp, KeyValue.Type.DELETE_VERSION);
  }

  /** The newest version of a column; naming it again takes the next newest too. */
  public Delete newestVersion(String family, byte[] qualifier) {
    return version(family, qualifier, KeyValue.NOW);
  }

  /** A level in place of the one that the table was opened with. */
  public Delete durability(Durability level) {
    durability = level;
    return this;
  }

  /** A delete that can be changed apart from this one. */
  public Delete copy() {
    Delete copy = new Delete(row().array(), upTo);
    copy.takeFrom(this);
    return copy;
  }

  private Delete mark(String family, byte[] qualifier, long timestamp, KeyValue.Type type) {
    addCell(family, qualifier, timestamp, type, ByteString.EMPTY);
    return this;
  }
}
