package io.cairn.hfile;

import io.cairn.cell.ByteString;
import java.io.Serializable;

/**
 * What a writer put into a file. With no cells, the rows are empty and the timestamps are 0.
 *
 * @param fingerprint see {@link HFileReader#fingerprint}
 * @param minTimestamp the least timestamp of any cell, markers included
 * @param hasMarkers whether any cell is a delete marker
 * @param hasVersions whether any column of any row has more than one cell
 * @param hasTags whether any cell has a tag
 */
public record HFileSummary(
    long length,
    long fingerprint,
    long cellCount,
    long rowCount,
    ByteString firstRow,
    ByteString lastRow,
    long minTimestamp,
    long maxTimestamp,
    boolean hasMarkers,
    boolean hasVersions,
    boolean hasTags)
    implements Serializable {
  /** Whether the file has only puts without tags, one in each column: a read hides none of them. */
  public boolean plain() {
    return !hasMarkers && !hasVersions && !hasTags;
  }
}
