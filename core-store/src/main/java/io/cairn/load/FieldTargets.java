package io.cairn.load;

import io.cairn.cell.ByteString;
import io.cairn.cell.ByteView;
import io.cairn.error.CairnException;
import io.cairn.error.Names;
import io.cairn.input.BadRecordException;
import io.cairn.input.InputFile;
import io.cairn.input.Partition;
import io.cairn.input.Records;
import io.cairn.load.TypedConversion.Slot;
import io.cairn.schema.ColumnBatch;
import io.cairn.schema.ColumnVector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Matches the fields of one file, and the folders above it, with the slots of a conversion. */
final class FieldTargets {
  /** A slot, with the state that it has in this file. */
  static final class Target {
    final Slot slot;
    final ColumnVector values;

    /** The kinds of the values so far; all of them if the type is not inferred. */
    int kinds;

    /** The last record that had this field. */
    long record;

    Target(Slot slot, ColumnVector values) {
      this.slot = slot;
      this.values = values;
      this.kinds = slot.isInferred() ? 0 : slot.kinds();
    }
  }

  record FolderValue(Target target, ByteView text) {}

  private final TypedConversion conversion;
  private final Records records;
  private final boolean keysOnly;
  private final ColumnsByName columns;
  private final Map<String, Target> targets = new HashMap<>();
  private final List<FolderValue> folderValues = new ArrayList<>();

  /** By field number. A field that is skipped, or not yet met, has none. */
  private @Nullable Target[] bound = new Target[0];

  private boolean[] met = new boolean[0];
  private int named;

  /** The batch has a vector at each slot's position. */
  FieldTargets(
      TypedConversion conversion,
      InputFile file,
      Records records,
      ColumnBatch row,
      boolean keysOnly) {
    this.conversion = conversion;
    this.records = records;
    this.keysOnly = keysOnly;
    this.columns = new ColumnsByName(conversion.schema().columns());
    for (Slot slot : conversion.slots()) {
      targets.put(FieldNames.fold(slot.name()), new Target(slot, row.vector(slot.position())));
    }
    bindFile(file);
    if (conversion.fixedFields()) {
      bindNewFields();
    }
  }

  /** A file with other columns would clear, or leave, what the rest of the load does not. */
  private void bindFile(InputFile file) {
    Set<String> present = new HashSet<>();
    for (Records.Field field : records.fields()) {
      String name = conversion.names().columnOf(field.name());
      if (name != null && !present.add(FieldNames.fold(name))) {
        throw new CairnException(file + " has two columns named " + Names.quote(name));
      }
      if (name != null && conversion.fixedFields() && targetOf(name) == null) {
        throw new CairnException(
            "%s has a column %s that the other files lack".formatted(file, Names.quote(name)));
      }
    }
    for (Partition folder : file.partitions()) {
      String name = conversion.names().columnOf(folder.name());
      Target target = name == null ? null : targetOf(name);
      if (name != null && target == null) {
        throw new CairnException(
            "%s: the table has no column %s; leave it out with --skip"
                .formatted(file, Names.quote(name)));
      }
      if (target != null
          && present.add(FieldNames.fold(target.slot.name()))
          && folder.value() != null) {
        folderValues.add(new FolderValue(target, ByteString.utf8(folder.value()).view()));
      }
    }
    if (conversion.fixedFields() && !keysOnly && !records.fields().isEmpty()) {
      for (Slot slot : conversion.slots()) {
        if (!present.contains(FieldNames.fold(slot.name()))) {
          throw new CairnException(
              "%s lacks the column %s that other files have"
                  .formatted(file, Names.quote(slot.name())));
        }
      }
    }
  }

  private @Nullable Target targetOf(String column) {
    return targets.get(FieldNames.fold(column));
  }

  Collection<Target> all() {
    return targets.values();
  }

  List<FolderValue> folderValues() {
    return folderValues;
  }

  /** Null for a field that is not wanted. */
  @Nullable Target of(int field) {
    if (field >= met.length || !met[field]) {
      bind(field, true);
    }
    return bound[field];
  }

  /** A member that was only ever null still names its column. */
  void endRecord() {
    // Tested here, so that the compiler keeps the binding out of the code for every record.
    if (named < records.fields().size()) {
      bindNewFields();
    }
  }

  private void bindNewFields() {
    for (; named < records.fields().size(); named++) {
      bind(named, false);
    }
  }

  private void bind(int field, boolean hasValue) {
    if (field >= met.length) {
      met = Arrays.copyOf(met, 2 * field + 1);
      bound = Arrays.copyOf(bound, met.length);
    }
    String name = conversion.names().columnOf(records.fields().get(field).name());
    Target target = name == null ? null : targetOf(name);
    if (name != null && target == null && !keysOnly) {
      if (conversion.growing() || columns.has(name)) {
        throw new Surprise();
      }
      if (!hasValue) {
        return;
      }
      throw new BadRecordException(
          columns.unknown(name).getMessage()
              + ". Leave it out with --skip, or match it with --rename");
    }
    boolean unneeded =
        keysOnly
            && target != null
            && !conversion.schema().key().columns().contains(target.slot.position());
    bound[field] = unneeded ? null : target;
    met[field] = true;
  }
}
