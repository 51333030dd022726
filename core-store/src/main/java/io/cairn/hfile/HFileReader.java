package io.cairn.hfile;

import io.cairn.cell.ByteString;
import io.cairn.cell.ByteView;
import io.cairn.cell.KeyRange;
import io.cairn.cell.KeyRanges;
import io.cairn.error.CorruptFileException;
import io.cairn.fs.PositionedInput;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * An open HFile of version 2 or 3. It holds the root of the index and nothing else that grows with
 * the file. Threads may share it, each with cursors of its own.
 */
public final class HFileReader implements Closeable {
  private final PositionedInput file;
  private final FileLayout layout;
  private final ByteString firstRow;
  private final ByteString lastRow;

  /**
   * A place to cut a file.
   *
   * @param row a key that need not be in the file
   * @param offset about how many bytes of the file hold lesser rows
   */
  public record Boundary(ByteString row, long offset) {}

  private HFileReader(PositionedInput file) throws IOException {
    this.file = file;
    layout = FileLayout.read(file);
    if (layout.root().count() == 0) {
      firstRow = ByteString.EMPTY;
      lastRow = ByteString.EMPTY;
      return;
    }
    firstRow = Keys.toRow(layout.root().key(0, new ByteView())).copy();
    try {
      ByteString lastKey = info().entries().getOrDefault(FileInfo.LAST_KEY, ByteString.EMPTY);
      lastRow = Keys.toRow(lastKey.view()).copy();
    } catch (MalformedException e) {
      throw new CorruptFileException(file.name(), "its file info lacks the last key", e);
    }
  }

  /** Opens a file for the caller to close. */
  public static HFileReader open(FileSystem fs, Path file) throws IOException {
    return open(PositionedInput.open(fs, file));
  }

  /** Takes over the input, and closes it even if it is no HFile. */
  public static HFileReader open(PositionedInput file) throws IOException {
    try {
      return new HFileReader(file);
    } catch (IOException | RuntimeException e) {
      try (file) {
        throw e;
      }
    }
  }

  /** A cursor on the cells of some rows, markers included. It reads nothing until it moves. */
  public HFileCursor cursor(KeyRanges rows) {
    return cursor(rows, new ReadCounts());
  }

  /** The same, adding its blocks to some counts. */
  public HFileCursor cursor(KeyRanges rows, ReadCounts counts) {
    return newCursor(rows, () -> {}, counts);
  }

  /** Like {@link #cursor}, but closing the cursor closes this reader. */
  public HFileCursor intoCursor(KeyRanges rows) {
    return intoCursor(rows, new ReadCounts());
  }

  /** The same, adding to some counts as it reads. */
  public HFileCursor intoCursor(KeyRanges rows, ReadCounts counts) {
    counts.addFile();
    return newCursor(rows, this, counts);
  }

  private HFileCursor newCursor(KeyRanges rows, Closeable owned, ReadCounts counts) {
    KeyRange held = KeyRange.closed(firstRow, lastRow);
    List<KeyRange> ranges = rows.ranges().stream().filter(held::overlaps).toList();
    return new HFileCursor(file, layout, ranges, owned, counts);
  }

  /** A walk from the start of the first block that may hold this row or a later one. */
  public BlockWalk walkFrom(ByteView row) throws IOException {
    return new BlockWalk(file, layout, row);
  }

  /** About how many bytes of the file hold the rows of a range. Reads only the index. */
  public long sizeOf(KeyRange range) throws IOException {
    if (cellCount() == 0 || !range.overlaps(KeyRange.closed(firstRow, lastRow))) {
      return 0;
    }
    try (Codec codec = layout.newCodec()) {
      IndexCursor index = layout.newIndexCursor(file, codec);
      long start = 0;
      if (range.start().compareTo(firstRow) > 0) {
        index.seek(range.start().view());
        start = index.offset();
      }
      if (!range.endsBefore(lastRow)) {
        return file.length() - start;
      }
      index.seek(range.stop().view());
      return index.offset() + index.size() - start;
    }
  }

  /**
   * Ascending keys strictly inside a range that cut its part of the file into pieces of about
   * {@code spacing} bytes. Reads only the index.
   */
  public List<Boundary> boundaries(KeyRange range, long spacing) throws IOException {
    List<Boundary> boundaries = new ArrayList<>();
    try (Codec codec = layout.newCodec()) {
      IndexCursor index = layout.newIndexCursor(file, codec);
      index.seek(range.start().view());
      Boundary last = new Boundary(range.start(), index.isValid() ? index.offset() : 0);
      for (; index.isValid() && !range.endsBefore(index.row()); index.advance()) {
        if (index.offset() - last.offset() >= spacing && index.row().compare(last.row()) > 0) {
          last = new Boundary(index.row().copy(), index.offset());
          boundaries.add(last);
        }
      }
    }
    return boundaries;
  }

  PositionedInput input() {
    return file;
  }

  FileLayout layout() {
    return layout;
  }

  /** Empty in a file with no cells. */
  public ByteString firstRow() {
    return firstRow;
  }

  /** Empty in a file with no cells. */
  public ByteString lastRow() {
    return lastRow;
  }

  public String name() {
    return file.name();
  }

  public long length() {
    return file.length();
  }

  /** As the trailer has it, which no checksum covers: fit for estimates, not for answers. */
  public long cellCount() {
    return layout.trailer().cellCount();
  }

  /**
   * The CRC32C of the file info's payload and then the trailer. It covers the only bytes that have
   * no checksum of their own, and tells the file from others of its length.
   */
  public long fingerprint() {
    return layout.fingerprint();
  }

  public int majorVersion() {
    return layout.trailer().majorVersion();
  }

  public int indexLevels() {
    return layout.trailer().indexLevels();
  }

  public Compression compression() {
    return layout.trailer().compression();
  }

  public BlockEncoding encoding() {
    return layout.format().encoding();
  }

  public FileInfo info() {
    return layout.info();
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
