package io.cairn.table;

import io.cairn.error.Names;
import io.cairn.scan.TimeRange;
import java.io.Serializable;
import java.util.regex.Pattern;

/**
 * An HFile of a table.
 *
 * @param timestamps those of all its cells, as they are on disk
 * @param plain it holds only puts, with no tags, and one version of each column
 */
public record DataFile(
    String family,
    String name,
    long length,
    long cellCount,
    long rowCount,
    TimeRange timestamps,
    boolean plain)
    implements Serializable {
  private static final Pattern NAME = Pattern.compile("[0-9a-f]{32}");

  public DataFile {
    Family.checkName(family);
    if (!isName(name)) {
      throw new IllegalArgumentException(Names.quote(name) + " is not the name of a data file");
    }
  }

  /** Whether Cairn could have given a file this name. */
  public static boolean isName(String name) {
    return NAME.matcher(name).matches();
  }
}
