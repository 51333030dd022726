package io.cairn.table;

import io.cairn.cell.KeyRange;
import io.cairn.error.Names;
import io.cairn.fs.FileIds;
import io.cairn.scan.TimeRange;
import io.cairn.schema.Schema;
import java.io.Serializable;

/**
 * The rows of a key range as one version had them: a Parquet file, and an index of their keys.
 *
 * @param version slices up to this rank are in the copy, and all others are changes to it
 * @param schema the table's at that version
 * @param length that of the Parquet file
 * @param checksum the CRC32C of all of it, for a verification; or -1
 * @param footerChecksum the CRC32C of its footer, which Parquet's own checksums leave out
 * @param newestTimestamp no cell or marker that the copy was made from is newer
 * @param steady the times at which just the same cells have expired as when it was made
 */
public record MirrorPart(
    String name,
    KeyRange range,
    long version,
    Schema schema,
    long rows,
    long length,
    long checksum,
    long footerChecksum,
    long newestTimestamp,
    TimeRange steady)
    implements Serializable {
  public static final String ROWS_SUFFIX = ".parquet";
  public static final String KEYS_SUFFIX = ".keys";

  public MirrorPart {
    if (!FileIds.isId(name)) {
      throw new IllegalArgumentException(Names.quote(name) + " is not the name of a mirror's part");
    }
  }

  /** Whether a slice's rows, as far as they lie in the range, are in the copy. */
  public boolean reflects(Slice slice) {
    return slice.write().rank() <= version;
  }

  public boolean isSteadyAt(long now) {
    return steady.min() <= now && now <= steady.max();
  }

  /** Whether Cairn could have given a file of a part this name. */
  public static boolean isFileName(String name) {
    return FileIds.isId(name, ROWS_SUFFIX) || FileIds.isId(name, KEYS_SUFFIX);
  }
}
