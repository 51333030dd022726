package io.cairn.plan;

import io.cairn.fs.PositionedInput;
import io.cairn.index.Index;
import io.cairn.index.Sidecar;
import java.io.IOException;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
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
    return slice.partial();
  }

  @Override
  public boolean mayAffect(ReadRules rules) {
    boolean hidesOlderCells = !slice.file().plain() || !slice.write().replaced().isEmpty();
    return rules.isAffectedBy(slice.timestamps(), hidesOlderCells);
  }

  Optional<Sidecar> sidecar(Index index) {
    return slice.file().sidecar(index);
  }

  /** Opens a sidecar that the file has, for the caller to close. */
  HFileReader openSidecar(Index index, Configuration conf) throws IOException {
    Sidecar sidecar = sidecar(index).orElseThrow();
    Path place = FileSystems.child(path.getParent(), sidecar.name());
    PositionedInput file = PositionedInput.open(FileSystems.of(place, conf), place);
    if (file.length() != sidecar.length()) {
      file.close();
    }
    checkLength(file.name(), file.length(), sidecar.length());
    return HFileReader.open(file);
  }

  private static void checkLength(String file, long length, long committed) {
    if (length != committed) {
      throw new CorruptFileException(
          file, "it has " + length + " bytes, but was committed with " + committed);
    }
  }

  /** Whether a read of the slice alone returns all of its cells. */
  static boolean isPlain(Slice slice, ReadRules rules) {
    return slice.file().plain() && rules.admitsAll(slice.timestamps());
  }

  @Override
  public Layer layer(HFileReader reader, ReadRules rules) {
    checkLength(reader.name(), reader.length(), length());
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
