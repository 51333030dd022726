package io.cairn.hbase;

import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteString;
import io.cairn.cell.KeyRange;
import io.cairn.hfile.ProtoMessage;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * A region as a manifest lists it.
 *
 * @param retired whether others serve its rows: it has been split, or is a replica
 */
record Region(TableName table, long id, KeyRange range, boolean retired) {
  private static final KeyRange MOB_RANGE = new KeyRange(ByteString.utf8(".mob"), ByteString.EMPTY);

  /** Reads HBase's RegionInfo message. */
  static Region read(ProtoMessage info, String file) {
    ProtoMessage table = info.message(2);
    return new Region(
        TableName.of(table.bytes(1).toUtf8(), table.bytes(2).toUtf8(), file),
        info.number(1, 0),
        new KeyRange(info.bytes(3), info.bytes(4)),
        info.number(6, 0) != 0 || info.number(7, 0) != 0);
  }

  /** What passes for the region of a table's MOB files. */
  static Region mobOf(TableName table) {
    return new Region(table, 0, MOB_RANGE, false);
  }

  boolean servesRows() {
    return !retired && !equals(mobOf(table));
  }

  /** The name of its directory: the MD5 of {@code table,start key,id}. */
  String encodedName() {
    ByteBuilder name = new ByteBuilder().put(ByteString.utf8(table + ",")).put(range.start());
    return DigestUtils.md5Hex(name.put(ByteString.utf8("," + id)).copy().array());
  }
}
