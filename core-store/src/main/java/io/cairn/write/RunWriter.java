package io.cairn.write;

import static java.util.Objects.requireNonNull;

import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteString;
import io.cairn.cell.KeyRange;
import io.cairn.fs.FileIds;
import io.cairn.fs.Parallel;
import io.cairn.fs.QuickClose;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Writes sorted rows as {@link RunFile}s. */
public final class RunWriter {
  private static final int MARK_SPACING = 64 << 10;
  private static final int WRITE_BYTES = 256 << 10;

  /** Keeps a file's marks few, since a task reads them all. */
  private static final long FILE_BYTES = 128 << 20;

  private final FileSystem fs;
  private final Path folder;
  private final ByteBuilder unwritten = new ByteBuilder();
  private final ByteBuilder marks = new ByteBuilder();
  private final ByteBuilder lastKey = new ByteBuilder();
  private final List<Path> created = new ArrayList<>();
  private @Nullable PackedRow row;

  public RunWriter(FileSystem fs, Path folder) {
    this.fs = fs;
    this.folder = folder;
  }

  /** Returns files in key order, no two of which share a key; none if there are no rows. */
  public List<RunFile> write(RowSource rows) throws IOException {
    return cut(
        rows,
        path -> {
          created.add(path);
          try (OutputStream out = QuickClose.create(fs, path)) {
            return fill(path, out, rows);
          }
        });
  }

  /** The same in memory, for so few rows that a file would cost more than they do. */
  public List<RunFile> hold(RowSource rows) throws IOException {
    return cut(
        rows,
        path -> {
          ByteArrayOutputStream out = new ByteArrayOutputStream();
          return fill(path, out, rows).holding(out.toByteArray());
        });
  }

  private List<RunFile> cut(RowSource rows, Parallel.Work<Path, RunFile> nextFile)
      throws IOException {
    List<RunFile> files = new ArrayList<>();
    row = rows.next();
    while (row != null) {
      files.add(nextFile.apply(new Path(folder, FileIds.next())));
    }
    return files;
  }

  /** Writes from {@link #row} on, and leaves that at the first row of the next file. */
  private RunFile fill(Path path, OutputStream out, RowSource rows) throws IOException {
    ByteString firstKey = requireNonNull(row).key().copy();
    marks.clear();
    long length = 0;
    int longest = 0;
    for (long nextMark = MARK_SPACING; row != null; row = rows.next()) {
      if (length >= nextMark && !row.key().contentEquals(lastKey.view())) {
        if (length >= FILE_BYTES) {
          break;
        }
        RunFile.putMark(marks, length, row.key());
        nextMark = length + MARK_SPACING;
      }
      lastKey.clear().put(row.key());
      length += row.bytes().length();
      longest = Math.max(longest, row.bytes().length());
      if (unwritten.put(row.bytes()).length() >= WRITE_BYTES) {
        flush(out);
      }
    }
    unwritten.put(marks.view());
    flush(out);
    KeyRange keys = KeyRange.closed(firstKey, lastKey.copy());
    return new RunFile(path, keys, length, marks.length(), longest, null);
  }

  /** Deletes all files that it has begun. */
  public void abandon() throws IOException {
    for (Path path : created) {
      fs.delete(path, false);
    }
  }

  private void flush(OutputStream out) throws IOException {
    out.write(unwritten.array(), 0, unwritten.length());
    unwritten.clear();
  }
}
