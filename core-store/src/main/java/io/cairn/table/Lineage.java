package io.cairn.table;

import io.cairn.error.CairnException;
import io.cairn.error.Names;
import io.cairn.error.UsageException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * Which table a version belongs to, and what is left of its past. It outlives an overwrite.
 *
 * @param tableId tells the table from another that is made in its place; may be empty
 * @param floor vacuum has ended the versions below this one, unless they are tagged
 * @param horizon work that began before this time, by the file system's clock, has expired and can
 *     no longer commit
 * @param tags the version that each name stands for
 * @param disabled the table takes no rows, and no embedded writer
 */
public record Lineage(
    String tableId, long floor, long horizon, Map<String, Long> tags, boolean disabled) {
  static final Lineage UNKNOWN = begin("");

  /** A tag cannot be taken for a number, wherever either may be given. */
  private static final Pattern TAG = Pattern.compile("\\p{L}[\\p{L}\\p{N}_.-]{0,127}");

  public Lineage {
    tags = Collections.unmodifiableMap(new TreeMap<>(tags));
  }

  static Lineage begin(String tableId) {
    return new Lineage(tableId, 1, 0, Map.of(), false);
  }

  /** Whether a version, if it has been committed, can still be read. */
  public boolean retains(long version) {
    return version >= floor || tags.containsValue(version);
  }

  /** The version that has this tag; an unknown one is an error that offers the nearest. */
  public long tagged(String name) {
    Long version = tags.get(name);
    if (version == null) {
      throw Names.unknown("tag", name, tags.keySet());
    }
    return version;
  }

  /** The tags of a version, in order. */
  public List<String> tagsOf(long version) {
    return tags.entrySet().stream()
        .filter(tag -> tag.getValue() == version)
        .map(Map.Entry::getKey)
        .toList();
  }

  void require(long version, long newest, TableLayout table) {
    if (version > newest || !retains(version)) {
      String cause =
          version >= 1 && version < floor
              ? ", as vacuum has removed it or the table was cloned later"
              : "";
      throw new CairnException(
          "table %s has no version %s%s: it has versions %s to %s"
              .formatted(table, version, cause, floor, newest));
    }
  }

  Lineage withTag(String name, long version) {
    if (!TAG.matcher(name).matches()) {
      throw new UsageException(
          Names.quote(name)
              + " cannot name a tag: use a letter, then up to 127 letters, digits, '_', '.' or '-'");
    }
    Map<String, Long> all = new TreeMap<>(tags);
    Long present = all.put(name, version);
    if (present != null && present != version) {
      throw new CairnException(
          "the tag %s already stands for version %s: delete it first"
              .formatted(Names.quote(name), present));
    }
    return new Lineage(tableId, floor, horizon, all, disabled);
  }

  Lineage withoutTag(String name) {
    Map<String, Long> rest = new TreeMap<>(tags);
    rest.remove(name, tagged(name));
    return new Lineage(tableId, floor, horizon, rest, disabled);
  }

  Lineage withDisabled(boolean disabled) {
    return new Lineage(tableId, floor, horizon, tags, disabled);
  }

  void requireEnabled(TableLayout table) {
    if (disabled) {
      throw new CairnException("table " + table + " is disabled: enable it in 'cairn shell'");
    }
  }

  /** Neither limit ever goes back. */
  public Lineage raisedTo(long floor, long horizon) {
    return new Lineage(
        tableId, Math.max(this.floor, floor), Math.max(this.horizon, horizon), tags, disabled);
  }
}
