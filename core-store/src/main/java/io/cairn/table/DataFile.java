package io.cairn.table;

import io.cairn.error.Names;
import io.cairn.fs.FileIds;
import io.cairn.index.Index;
import io.cairn.index.Sidecar;
import io.cairn.scan.TimeRange;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * An HFile of a table.
 *
 * @param fingerprint see {@link io.cairn.hfile.HFileReader#fingerprint}; or {@link #NO_FINGERPRINT}
 * @param timestamps those of all its cells, as they are on disk
 * @param plain it holds only puts, with no tags, and one version of each column
 */
public record DataFile(
    String family,
    String name,
    long length,
    long fingerprint,
    long cellCount,
    long rowCount,
    TimeRange timestamps,
    boolean plain,
    List<Sidecar> sidecars)
    implements Serializable {
  public static final long NO_FINGERPRINT = -1;

  public DataFile {
    sidecars = List.copyOf(sidecars);
    Family.checkName(family);
    if (!FileIds.isId(name)) {
      throw new IllegalArgumentException(Names.quote(name) + " is not the name of a data file");
    }
  }

  /** The names of the HFile and its sidecars, which are moved, kept and deleted together. */
  public List<String> names() {
    return Sidecar.names(name, sidecars);
  }

  public Optional<Sidecar> sidecar(Index index) {
    return sidecars.stream().filter(sidecar -> sidecar.index().equals(index)).findFirst();
  }

  /** The same file with a sidecar for no other than these indexes: its own, or else one offered. */
  DataFile indexed(List<Index> indexes, List<Sidecar> offered) {
    if (sidecars.isEmpty() && offered.isEmpty()) {
      return this;
    }
    List<Sidecar> kept =
        indexes.stream()
            .flatMap(
                index ->
                    Stream.concat(sidecars.stream(), offered.stream())
                        .filter(sidecar -> sidecar.index().equals(index))
                        .limit(1))
            .toList();
    return new DataFile(
        family, name, length, fingerprint, cellCount, rowCount, timestamps, plain, kept);
  }

  /** For a file that is made anew from the same cells by each reader. */
  public DataFile withoutFingerprint() {
    return new DataFile(
        family, name, length, NO_FINGERPRINT, cellCount, rowCount, timestamps, plain, sidecars);
  }

  /** What stands for a copy of the file and its sidecars, which gets new names. */
  public DataFile renamed() {
    List<Sidecar> copies = sidecars.stream().map(Sidecar::renamed).toList();
    return new DataFile(
        family,
        FileIds.next(),
        length,
        fingerprint,
        cellCount,
        rowCount,
        timestamps,
        plain,
        copies);
  }

  /** Whether Cairn could have given a file or a sidecar this name. */
  public static boolean isName(String name) {
    return FileIds.isId(name) || Sidecar.isName(name);
  }
}
