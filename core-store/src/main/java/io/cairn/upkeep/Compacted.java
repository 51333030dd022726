package io.cairn.upkeep;

/**
 * What some compactions have done.
 *
 * @param version the newest that they made, or else the one in which nothing was due
 * @param filesRead a file that straddles regions counts for each
 */
public record Compacted(
    long version,
    long compactions,
    long filesRead,
    long bytesRead,
    long filesWritten,
    long bytesWritten) {

  /** No compaction, and no version. */
  public static final Compacted NOTHING = nothing(0);

  static Compacted nothing(long version) {
    return new Compacted(version, 0, 0, 0, 0, 0);
  }

  Compacted plus(Compacted later) {
    return new Compacted(
        Math.max(version, later.version),
        compactions + later.compactions,
        filesRead + later.filesRead,
        bytesRead + later.bytesRead,
        filesWritten + later.filesWritten,
        bytesWritten + later.bytesWritten);
  }
}
