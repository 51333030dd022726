package io.cairn.plan;

import io.cairn.hfile.HFileReader;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;

/**
 * Tells which of a family's files a compaction has replaced, though their store still lists them.
 * HBase discards those: the output may have dropped the markers that hid their cells.
 */
final class Leftovers {
  private final List<SourceFile> files;
  private final Configuration conf;
  private final Map<SourceFile, List<String>> replacedBy = new HashMap<>();

  Leftovers(List<SourceFile> files, Configuration conf) {
    this.files = files;
    this.conf = conf;
  }

  /** Whether this open file is one. It looks into each other file of the store at most once. */
  boolean include(SourceFile file, HFileReader reader) throws IOException {
    if (!(file instanceof HBaseFile stored)) {
      return false;
    }
    replacedBy.put(file, reader.info().replacedFiles());
    for (SourceFile other : files) {
      // Both daughters of a region give a reference one name, so only its own store may count.
      if (other.range().overlaps(file.range())
          && !other.equals(file)
          && namesReplacedBy(other).contains(stored.name())) {
        return true;
      }
    }
    return false;
  }

  private List<String> namesReplacedBy(SourceFile file) throws IOException {
    List<String> names = replacedBy.get(file);
    if (names == null) {
      try (HFileReader reader = file.open(conf)) {
        names = reader.info().replacedFiles();
      }
      replacedBy.put(file, names);
    }
    return names;
  }
}
