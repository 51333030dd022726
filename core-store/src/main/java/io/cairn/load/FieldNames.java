package io.cairn.load;

import java.io.Serializable;
import java.util.Collection;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Which column each field of the input is meant for. Letter case never counts. */
public final class FieldNames implements Serializable {
  private static final long serialVersionUID = 1L;

  private final TreeMap<String, String> renames = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final TreeSet<String> skipped = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);

  public FieldNames(Map<String, String> renames, Collection<String> skipped) {
    renames.forEach((from, to) -> this.renames.put(from.strip(), to.strip()));
    skipped.forEach(name -> this.skipped.add(name.strip()));
  }

  /** The form in which names are matched: {@code First Name} finds the column first_name. */
  static String fold(String name) {
    return name.strip().toLowerCase(Locale.ROOT).replace(' ', '_');
  }

  /** Null for a field that is skipped. */
  @Nullable String columnOf(String field) {
    return skipped.contains(field.strip())
        ? null
        : renames.getOrDefault(field.strip(), field.strip());
  }

  boolean isWanted(String field) {
    return columnOf(field) != null;
  }

  /** The fields that the user has named. */
  Collection<String> mentioned() {
    TreeSet<String> all = new TreeSet<>(skipped);
    all.addAll(renames.keySet());
    return all;
  }

  boolean skips(String field) {
    return skipped.contains(field);
  }

  /** These rules, but with a field that is read although it is skipped. */
  FieldNames reading(String field) {
    TreeSet<String> rest = new TreeSet<>(skipped);
    rest.remove(field);
    return new FieldNames(renames, rest);
  }
}
