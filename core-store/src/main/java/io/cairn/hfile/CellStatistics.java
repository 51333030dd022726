package io.cairn.hfile;

import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteString;
import io.cairn.cell.Cell;
import io.cairn.cell.CellType;

/**
 * Counts what a writer takes, for the file info. HBase trusts these figures enough to skip files.
 */
final class CellStatistics {
  private final CellFormat format;
  private long cells;
  private long rows;
  private long columns;
  private long keyBytes;
  private long valueBytes;
  private long markers;
  private long familyMarkers;
  private boolean hidesOlderCells;
  private long minPutTimestamp = Long.MAX_VALUE;
  private long minMarkerTimestamp = Long.MAX_VALUE;
  private long maxTimestamp = Long.MIN_VALUE;
  private long maxSequence;
  private int maxTagsLength;

  CellStatistics(CellFormat format) {
    this.format = format;
  }

  long cells() {
    return cells;
  }

  void countRow() {
    rows++;
  }

  void countColumn() {
    columns++;
  }

  void countCell(Cell cell, int keyLength) {
    cells++;
    keyBytes += keyLength;
    valueBytes += cell.value().length();
    long timestamp = cell.timestamp();
    if (timestamp > maxTimestamp) {
      maxTimestamp = timestamp;
    }
    if (cell.type() != CellType.PUT) {
      countMarker(cell.type(), timestamp);
    } else if (timestamp < minPutTimestamp) {
      minPutTimestamp = timestamp;
    }
    if (format.tags()) {
      maxTagsLength = Math.max(maxTagsLength, cell.tags().length());
    }
    if (format.sequences()) {
      maxSequence = Math.max(maxSequence, cell.sequence());
    }
  }

  /** Counts the cells and columns of some rows, but not the rows. */
  void countCells(PutRows puts, int from, int to) {
    cells += puts.cells(from, to);
    columns += puts.cells(from, to);
    keyBytes += puts.keyBytes(from, to);
    valueBytes += puts.valueBytes(from, to);
    for (int row = from; row < to; row++) {
      maxTimestamp = Math.max(maxTimestamp, puts.timestamp(row));
      minPutTimestamp = Math.min(minPutTimestamp, puts.timestamp(row));
    }
  }

  private void countMarker(int type, long timestamp) {
    markers++;
    familyMarkers += CellType.isFamilyMarker(type) ? 1 : 0;
    hidesOlderCells |= type == CellType.DELETE_COLUMN || type == CellType.DELETE_FAMILY;
    minMarkerTimestamp = Math.min(minMarkerTimestamp, timestamp);
  }

  private long minTimestamp() {
    return Math.min(minPutTimestamp, minMarkerTimestamp);
  }

  void describe(FileInfo info) {
    info.putInt(FileInfo.AVERAGE_KEY_LENGTH, (int) (keyBytes / Math.max(1, cells)));
    info.putInt(FileInfo.AVERAGE_VALUE_LENGTH, (int) (valueBytes / Math.max(1, cells)));
    info.putLong(FileInfo.EARLIEST_PUT, minPutTimestamp);
    info.putLong(FileInfo.DELETE_FAMILY_COUNT, familyMarkers);
    // HBase cannot open a file whose range has a negative bound, and does well without one.
    if (cells > 0 && minTimestamp() >= 0) {
      // A marker that hides all older cells matters to a read of any earlier time.
      long from = hidesOlderCells ? 0 : minTimestamp();
      info.put(FileInfo.TIME_RANGE, new ByteBuilder().putLong(from).putLong(maxTimestamp).copy());
    }
    if (format.tags()) {
      info.putInt(FileInfo.MAX_TAGS_LENGTH, maxTagsLength);
      info.put(FileInfo.TAGS_COMPRESSED, ByteString.wrap(new byte[] {0}));
    }
    if (format.sequences()) {
      info.putInt(FileInfo.KEY_VALUE_VERSION, 1);
      info.putLong(FileInfo.MAX_CELL_SEQUENCE, maxSequence);
      info.putLong(FileInfo.MAX_SEQUENCE_ID, maxSequence);
    }
  }

  /** Checks the figures by which HBase would skip cells or files. */
  void checkAgainst(FileInfo info) {
    Format.check(
        cells == 0
            || (info.leastTimestamp() <= (hidesOlderCells ? 0 : minTimestamp())
                && info.greatestTimestamp() >= maxTimestamp),
        "its file info has too narrow a time range");
    Format.check(
        (familyMarkers == 0 || info.number(FileInfo.DELETE_FAMILY_COUNT).orElse(1) != 0)
            && info.number(FileInfo.MAX_TAGS_LENGTH).orElse(0) >= maxTagsLength,
        "its file info denies markers or tags that it has");
  }

  HFileSummary summarize(long length, long fingerprint, ByteString firstRow, ByteString lastRow) {
    return new HFileSummary(
        length,
        fingerprint,
        cells,
        rows,
        firstRow,
        lastRow,
        cells == 0 ? 0 : minTimestamp(),
        cells == 0 ? 0 : maxTimestamp,
        markers > 0,
        cells > columns,
        maxTagsLength > 0);
  }
}
