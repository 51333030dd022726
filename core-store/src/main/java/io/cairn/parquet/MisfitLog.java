package io.cairn.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.cairn.cell.ByteView;
import io.cairn.cell.Cell;
import io.cairn.error.CairnException;
import io.cairn.error.Names;
import io.cairn.fs.DurableFiles;
import io.cairn.plan.Misfits;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.BitSet;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * What one job finds that does not fit the schema. Bad records go to a file that is made for the
 * first of them, each as a line of its reason, a tab, and its bytes as text.
 */
final class MisfitLog implements Misfits, Closeable {
  private final FileSystem fs;
  private final Path file;
  private final long mostBad;
  private final UnmappedColumns unmapped = new UnmappedColumns();
  private final BitSet badKeys = new BitSet();
  private boolean seesUnmapped;
  private @Nullable OutputStream out;
  private String firstFault = "";
  private long badCount;

  MisfitLog(FileSystem fs, Path file, long mostBad) {
    this.fs = fs;
    this.file = file;
    this.mostBad = mostBad;
  }

  static CairnException tooMany(long mostBad, String example) {
    return new CairnException(
        mostBad == 0
            ? example + ". With max-bad-records it would be left out"
            : "there are more bad records than the %s that max-bad-records allows, such as: %s"
                .formatted(mostBad, example));
  }

  void watchUnmapped() {
    seesUnmapped = true;
  }

  void startBatch() {
    badKeys.clear();
  }

  boolean hasBadKey(int row) {
    return badKeys.get(row);
  }

  long badCount() {
    return badCount;
  }

  /** Empty if there has been none. */
  String firstFault() {
    return firstFault;
  }

  UnmappedColumns unmappedColumns() {
    return unmapped;
  }

  @Override
  public void badCell(CairnException fault, ByteView value) {
    String reason = String.valueOf(fault.getMessage());
    if (badCount == 0) {
      firstFault = reason;
    }
    if (++badCount > mostBad) {
      throw tooMany(mostBad, firstFault);
    }
    try {
      if (out == null) {
        out = DurableFiles.create(fs, file);
      }
      out.write((Names.printable(reason) + "\t" + value + "\n").getBytes(UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void badKey(CairnException fault, ByteView key, int row) {
    badCell(fault, key);
    badKeys.set(row);
  }

  @Override
  public boolean seesUnmapped() {
    return seesUnmapped;
  }

  @Override
  public void unmapped(Cell cell) {
    unmapped.add(cell);
  }

  @Override
  public void close() throws IOException {
    if (out != null) {
      out.close();
    }
  }
}
