package io.cairn.plan;

import io.cairn.error.CorruptFileException;
import io.cairn.fs.FileSystems;
import io.cairn.fs.PositionedInput;
import io.cairn.hfile.HFileReader;
import io.cairn.index.Index;
import io.cairn.index.Sidecar;
import io.cairn.scan.Layer;
import io.cairn.scan.ReadRules;
import io.cairn.table.DataFile;
import io.cairn.table.Slice;
import io.cairn.table.TableLayout;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** A slice of a table. */
public record TableFile(Path path, Slice slice) implements SliceFile {
  public static TableFile of(TableLayout table, Slice slice) {
    return new TableFile(table.dataFile(slice.file().family(), slice.file().name()), slice);
  }

  @Override
  public List<Path> locations() {
    return List.of(path);
  }

  @Override
  public String identity(Configuration conf) {
    return slice.file().name() + " " + slice.write();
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

  /** Refuses a file that is not the one that was committed. */
  public void check(HFileReader reader) {
    checkLength(reader.name(), reader.length(), length());
    long committed = slice.file().fingerprint();
    if (committed != DataFile.NO_FINGERPRINT && committed != reader.fingerprint()) {
      throw new CorruptFileException(
          reader.name(), "its trailer or its file info is not the one that was committed");
    }
  }

  @Override
  public Layer layer(HFileReader reader, ReadRules rules) {
    check(reader);
    return layer(rules, stamp());
  }
}
