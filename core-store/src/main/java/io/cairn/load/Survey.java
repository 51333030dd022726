package io.cairn.load;

import io.cairn.error.CairnException;
import io.cairn.error.Names;
import io.cairn.schema.ColumnType;
import java.io.Serializable;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What has been seen of the input: its columns in order of appearance, and their kinds of value.
 */
final class Survey implements Serializable {
  private static final long serialVersionUID = 1L;

  private final LinkedHashMap<String, Finding> findings = new LinkedHashMap<>();

  /** What has been seen of one column. */
  static final class Finding implements Serializable {
    private static final long serialVersionUID = 1L;

    final String name;

    /** The file in which the column was first seen. */
    final String file;

    /** The type that the file states, if it states one. */
    final @Nullable ColumnType stated;

    int kinds;

    /** A value of an ambiguous kind, with its file. */
    String example = "";

    Finding(String name, String file, @Nullable ColumnType stated) {
      this.name = name;
      this.file = file;
      this.stated = stated;
    }

    ColumnType type() {
      ColumnType type = stated == null ? TextKinds.typeOf(kinds) : stated;
      if (type != null) {
        return type;
      }
      String question =
          (kinds & TextKinds.COMMA_NUMBER) != 0
              ? "say what its comma means with --decimal-mark comma or --decimal-mark point"
              : "say which of day and month comes first with --date-format, such as d/M/yyyy or"
                  + " M/d/yyyy";
      throw new CairnException(
          "%s in column %s is ambiguous: %s, or keep it as text with --types"
              .formatted(example.isEmpty() ? "a value" : example, Names.quote(name), question));
    }
  }

  /** The finding for a column, which is added if it is new. */
  Finding of(String name, String file, @Nullable ColumnType stated) {
    return findings.computeIfAbsent(
        FieldNames.fold(name), unused -> new Finding(name, file, stated));
  }

  @Nullable Finding find(String name) {
    return findings.get(FieldNames.fold(name));
  }

  Collection<Finding> findings() {
    return findings.values();
  }

  /**
   * Takes the kinds that the whole input has shown, and says whether that changes a type. A window
   * of the sample may have begun inside a quoted field, and have taken its text for records.
   */
  boolean narrowTo(Survey whole) {
    boolean changed = false;
    for (Finding truth : whole.findings()) {
      Finding ours = of(truth.name, truth.file, null);
      if (truth.kinds != 0) {
        changed |= !Objects.equals(TextKinds.typeOf(ours.kinds), TextKinds.typeOf(truth.kinds));
        ours.kinds = truth.kinds;
      }
    }
    return changed;
  }

  void addAll(Survey other) {
    for (Finding theirs : other.findings()) {
      Finding ours = of(theirs.name, theirs.file, theirs.stated);
      ours.kinds |= theirs.kinds;
      ours.example = ours.example.isEmpty() ? theirs.example : ours.example;
    }
  }
}
