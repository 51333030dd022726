package io.cairn.index;

import io.cairn.error.Names;
import io.cairn.fs.FileIds;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;

/**
 * The entries of one index for one data file, as an HFile in the same folder. It has a cell for
 * each put of the column, in any version: the row is an {@linkplain EntryKeys entry key}, the
 * qualifier is the put's row, and the value is empty.
 */
public record Sidecar(Index index, String name, long length, long entries) implements Serializable {
  public static final String SUFFIX = ".index";

  public Sidecar {
    if (!isName(name)) {
      throw new IllegalArgumentException(Names.quote(name) + " is not the name of an index file");
    }
  }

  /** What stands for a copy of the file. */
  public Sidecar renamed() {
    return new Sidecar(index, FileIds.next() + SUFFIX, length, entries);
  }

  public static boolean isName(String name) {
    return FileIds.isId(name, SUFFIX);
  }

  /** The name of a data file, and then those of its sidecars. */
  public static List<String> names(String file, List<Sidecar> sidecars) {
    return Stream.concat(Stream.of(file), sidecars.stream().map(Sidecar::name)).toList();
  }
}
