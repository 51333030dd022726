package io.cairn.log;

import io.cairn.cell.Bytes;
import io.cairn.cell.FlatRow;
import io.cairn.error.CorruptFileException;
import io.cairn.fs.FileSystems;
import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.Arrays;
import java.util.function.Consumer;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Reads the records of a segment. One that has an end must be sound up to it. An open one ends at
 * its first flaw if that is a torn tail, and is damaged if sound records follow the flaw.
 *
 * <p>There is one exception. A power cut may keep a later sector and lose an earlier one, which
 * then reads as zeros. That is a torn tail too, unless a later record knew the place to be on disk.
 */
final class SegmentReader {
  private static final int SECTOR = 512;

  private final FileSystem fs;
  private final Path path;
  private final Segment segment;
  private final RecordLayout format;
  private long lastStamp;

  SegmentReader(FileSystem fs, Path path, Segment segment) {
    this.fs = fs;
    this.path = path;
    this.segment = segment;
    this.format = new RecordLayout(segment.name());
  }

  /** The latest stamp in the records that were read, or 0. */
  long lastStamp() {
    return lastStamp;
  }

  /** Hands over the rows, unless nobody wants them, and returns the segment with its end. */
  Segment read(@Nullable Consumer<FlatRow> rows) throws IOException {
    long start = segment.start();
    byte[] bytes = bytesFrom(start);
    int at = 0;
    for (int size; (size = format.sizeAt(bytes, at, start + at)) > 0; at += size) {
      lastStamp = Math.max(lastStamp, Bytes.getLong(bytes, at + RecordLayout.STAMP));
      if (rows != null) {
        readRows(bytes, at, at + size, rows);
      }
    }
    long end = start + at;
    if (!segment.isOpen() && end < segment.end()) {
      throw damage(end, "is cut short or fails its checksum");
    }
    // A record that a living writer has finished meanwhile is no flaw, and came after this read.
    if (segment.isOpen() && !isTornTail(bytes, at) && format.sizeAt(bytesFrom(end), 0, end) == 0) {
      throw damage(end, "fails its checksum, and sound records follow it");
    }
    return segment.upTo(end);
  }

  private byte[] bytesFrom(long offset) throws IOException {
    try (FSDataInputStream in = fs.open(path)) {
      in.seek(offset);
      return segment.isOpen()
          ? in.readAllBytes()
          : in.readNBytes((int) Math.min(Integer.MAX_VALUE, segment.end() - offset));
    } catch (EOFException beyondTheEnd) {
      return new byte[0];
    } catch (FileNotFoundException e) {
      throw new CorruptFileException(
          FileSystems.display(path), "this part of the log is missing", e);
    }
  }

  private void readRows(byte[] bytes, int start, int end, Consumer<FlatRow> rows) {
    for (int at = start + RecordLayout.HEADER_SIZE; at < end; ) {
      int length = end - at < Integer.BYTES ? -1 : Bytes.getInt(bytes, at);
      at += Integer.BYTES;
      if (length < 0 || length > end - at) {
        throw damage(segment.start() + start, "has a row that leads past its end");
      }
      rows.accept(FlatRow.wrap(Arrays.copyOfRange(bytes, at, at + length)));
      at += length;
    }
  }

  private boolean isTornTail(byte[] bytes, int flaw) {
    long start = segment.start();
    boolean explained = false;
    for (int at = flaw + 1; at < bytes.length; ) {
      int size = format.sizeAt(bytes, at, start + at);
      if (size > 0) {
        explained = explained || hasLostSector(bytes, flaw, at);
        if (!explained || Bytes.getLong(bytes, at + RecordLayout.SYNCED) > start + flaw) {
          return false;
        }
      }
      at += Math.max(1, size);
    }
    return true;
  }

  private boolean hasLostSector(byte[] bytes, int from, int to) {
    boolean zeros = true;
    for (int at = from; at < to; at++) {
      zeros &= bytes[at] == 0;
      if ((segment.start() + at + 1) % SECTOR == 0) {
        if (zeros) {
          return true;
        }
        zeros = true;
      }
    }
    return false;
  }

  private CorruptFileException damage(long offset, String problem) {
    return new CorruptFileException(
        FileSystems.display(path), "the record at offset " + offset + " " + problem);
  }
}
