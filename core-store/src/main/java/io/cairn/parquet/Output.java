package io.cairn.parquet;

import io.cairn.error.UsageException;
import io.cairn.hfile.Compression;

/**
 * How an export writes its folder.
 *
 * @param fileBytes a file ends with the batch of rows that takes it to this size
 * @param maxBadRecords how many cells and keys that do not fit the schema may be left out
 * @param replace whether a folder that is in the way may be replaced
 * @param incremental whether the files of an earlier export are kept where they are still right
 */
public record Output(
    Compression compression,
    long fileBytes,
    long maxBadRecords,
    boolean replace,
    boolean incremental) {
  static final long DEFAULT_FILE_BYTES = 256L << 20;
  private static final long MOST_FILE_BYTES = 1L << 40;

  static final Output DEFAULT = new Output(Compression.SNAPPY, DEFAULT_FILE_BYTES, 0, false, false);

  public Output {
    PageCompressor.codecOf(compression);
    if (fileBytes < 1024 || fileBytes > MOST_FILE_BYTES) {
      throw new UsageException("file-size must be from 1k to 1t, not " + fileBytes + " bytes");
    }
    if (maxBadRecords < 0) {
      throw new UsageException("max-bad-records cannot be negative");
    }
  }
}
