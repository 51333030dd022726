package io.cairn.verify;

import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteView;
import io.cairn.cell.Cell;
import io.cairn.error.CorruptFileException;
import io.cairn.hfile.HFileCheck;
import io.cairn.hfile.HFileReader;
import io.cairn.hfile.HFileSummary;
import io.cairn.index.EntryKeys;
import io.cairn.index.Sidecar;
import java.io.IOException;
import java.util.zip.CRC32C;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * Checks that an index file lists exactly the cells of its data file. The two have different
 * orders, so what is compared is the sum of the entries' hashes.
 */
final class SidecarCheck {
  private static final long MIXER = 0x9E3779B97F4A7C15L;

  private final Sidecar sidecar;
  private final EntryKeys keys;
  private final ByteBuilder key = new ByteBuilder();
  private final CRC32C checksum = new CRC32C();
  private long balance;

  SidecarCheck(Sidecar sidecar) {
    this.sidecar = sidecar;
    this.keys = new EntryKeys(sidecar.index());
  }

  String name() {
    return sidecar.name();
  }

  /** Takes a cell of the data file. */
  void expect(Cell cell) {
    if (sidecar.index().lists(cell) && keys.append(cell.value(), key.clear())) {
      balance += hash(key.view(), cell.row());
    }
  }

  /**
   * Returns the length of the index file.
   *
   * @param sawAllCells false if the data file is damaged, which leaves nothing to compare with
   */
  long check(FileSystem fs, Path path, boolean sawAllCells) throws IOException {
    try (HFileReader file = HFileReader.open(fs, path)) {
      Tally.compare(file, "length", file.length(), sidecar.length());
      HFileSummary found =
          HFileCheck.run(file, entry -> balance -= hash(entry.row(), entry.qualifier()));
      Tally.compare(file, "number of entries", found.cellCount(), sidecar.entries());
      if (sawAllCells && balance != 0) {
        throw new CorruptFileException(file.name(), "it is not the index of its data file");
      }
      return file.length();
    }
  }

  /** A checksum alone is linear, and would let two rows swap their values. */
  private long hash(ByteView entryKey, ByteView row) {
    checksum.reset();
    checksum.update(entryKey.array(), entryKey.offset(), entryKey.length());
    checksum.update(row.array(), row.offset(), row.length());
    long mixed = checksum.getValue() * MIXER;
    return mixed ^ (mixed >>> Integer.SIZE);
  }
}
