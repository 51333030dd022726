package io.cairn.hbase;

import io.cairn.error.CorruptFileException;
import io.cairn.error.Names;
import io.cairn.fs.FileSystems;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;

/**
 * A file of one family of one region. Each part has been checked to be a single directory entry.
 */
record StoreFile(TableName table, String region, String family, String name) {
  /**
   * The four forms of a name in a store.
   *
   * <pre>
   * HFILE                      a file of this region
   * HFILE.PARENT               a reference: half of a file of the region PARENT
   * TABLE=REGION-HFILE         a link: a file of another region or table
   * TABLE=REGION-HFILE.PARENT  a reference to a link, where PARENT plays no part
   * </pre>
   */
  private static final Pattern NAME =
      Pattern.compile(
          "(?:(?<table>.+)=(?<region>[0-9a-f]+)-)?"
              + "(?<file>[0-9a-f]+(?:_SeqId_[0-9]+_|_del)?)(?:\\.(?<parent>[0-9a-f]+))?");

  /** The HFile that a name leads to, and whether the name stands for only half of it. */
  record Target(StoreFile file, boolean isReference) {}

  /** Follows this name, which was read from {@code manifest}. */
  Target resolve(String manifest) {
    Matcher parts = NAME.matcher(name);
    if (!parts.matches()) {
      throw new CorruptFileException(manifest, Names.quote(name) + " is no name of a store file");
    }
    String linked = parts.group("table");
    String parent = parts.group("parent");
    String owner = linked != null ? parts.group("region") : parent != null ? parent : region;
    TableName ownerTable = linked == null ? table : TableName.parse(linked, '=', manifest);
    return new Target(
        new StoreFile(ownerTable, owner, family, parts.group("file")), parent != null);
  }

  /** Where HBase may keep the file, under its root directory. */
  List<Path> locations(Path root) {
    return under(root, "data", "archive/data", ".tmp/data", "mobdir/data");
  }

  /** The same for a MOB file. */
  List<Path> mobLocations(Path root) {
    return under(root, "mobdir/data", "archive/data");
  }

  private List<Path> under(Path root, String... areas) {
    String rest = String.join("/", table.namespace(), table.qualifier(), region, family, name);
    return Stream.of(areas).map(area -> FileSystems.child(root, area + "/" + rest)).toList();
  }
}
