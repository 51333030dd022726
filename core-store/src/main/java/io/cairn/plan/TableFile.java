package io.cairn.plan;

import io.cairn.cell.KeyRange;
import io.cairn.error.CorruptFileException;
import io.cairn.fs.FileSystems;
import io.cairn.hfile.HFileReader;
import io.cairn.scan.Layer;
import io.cairn.scan.Precedence;
import io.cairn.scan.ReadRules;
import io.cairn.table.Slice;
import io.cairn.table.TableLayout;
import io.cairn.table.Write;
import java.util.List;
import java.util.OptionalLong;
import org.apache.hadoop.fs.Path;

/** A slice of a table. Its version file says all that a merge needs to know. */
record TableFile(Path path, Slice slice) implements SourceFile {
  static TableFile of(TableLayout table, Slice slice) {
    return new TableFile(table.dataFile(slice.file().family(), slice.file().name()), slice);
  }

  @Override
  public String family() {
    return slice.file().family();
  }

  @Override
  public List<Path> locations() {
    return List.of(path);
  }

  @Override
  public long length() {
    return slice.file().length();
  }

  @Override
  public KeyRange range() {
    return slice.range();
  }

  @Override
  public boolean isPartial() {
    return false;
  }

  @Override
  public boolean mayAffect(ReadRules rules) {
    boolean hidesOlderCells = !slice.file().plain() || !slice.write().replaced().isEmpty();
    return rules.isAffectedBy(slice.timestamps(), hidesOlderCells);
  }

  /** Whether a read of the slice alone returns all of its cells. */
  static boolean isPlain(Slice slice, ReadRules rules) {
    return slice.file().plain() && rules.admitsAll(slice.timestamps());
  }

  @Override
  public Layer layer(HFileReader reader, ReadRules rules) {
    if (reader.length() != length()) {
      throw new CorruptFileException(
          FileSystems.display(path),
          "it has " + reader.length() + " bytes, but was committed with " + length());
    }
    Write write = slice.write();
    Long stamp = write.stamp();
    return new Layer(
        Precedence.ofRank(write.rank()),
        OptionalLong.of(0),
        stamp == null ? OptionalLong.empty() : OptionalLong.of(stamp),
        write.replaced(),
        isPlain(slice, rules));
  }
}
