package io.cairn.hfile;

/**
 * Where things stand in a stored block.
 *
 * <pre>
 *  0  magic             8 bytes
 *  8  size of the rest  i32   stored payload and checksums
 * 12  payload size      i32   before compression
 * 16  previous block    i64   offset of the last block of this type, or -1
 * 24  checksum type     u8
 * 25  checksum span     i32   bytes covered by each checksum
 * 29  checked size      i32   header and stored payload
 * 33  stored payload, then one i32 checksum for each span of the checked bytes
 * </pre>
 */
final class BlockLayout {
  static final int REST_SIZE = 8;
  static final int PAYLOAD_SIZE = 12;
  static final int PREVIOUS_BLOCK = 16;
  static final int CHECKSUM_TYPE = 24;
  static final int CHECKSUM_SPAN = 25;
  static final int CHECKED_SIZE = 29;
  static final int HEADER_SIZE = 33;

  static final byte NO_CHECKSUM = 0;
  static final byte CRC32 = 1;
  static final byte CRC32C = 2;

  /** Spare bytes after a buffer's contents, so that whole words can be moved near its end. */
  static final int PADDING = 64;

  private BlockLayout() {}

  static long checksumBytes(int checkedSize, int span) {
    return Integer.BYTES * (((long) checkedSize + span - 1) / span);
  }
}
