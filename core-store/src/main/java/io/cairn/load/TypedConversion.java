package io.cairn.load;

import io.cairn.cell.ByteString;
import io.cairn.input.InputFile;
import io.cairn.input.ReadOptions;
import io.cairn.input.Records;
import io.cairn.schema.ColumnType;
import io.cairn.schema.Schema;
import io.cairn.write.RowLayout;
import io.cairn.write.TypedWrite;
import java.io.Serializable;
import java.util.List;

/**
 * Named fields to typed rows.
 *
 * @param slots the fields that the input is known to have
 * @param timestampSlot the position of the value that gives the cells their timestamp, or -1
 * @param fixedFields whether every file must have just these fields
 * @param growing whether a field that is not yet known would become a column
 */
record TypedConversion(
    TypedWrite write,
    List<Slot> slots,
    int timestampSlot,
    FieldNames names,
    ReadOptions reading,
    boolean fixedFields,
    boolean growing)
    implements Conversion {

  /**
   * Where a field's value goes.
   *
   * @param position in the schema, or just past it for a timestamp that is not stored
   * @param kinds the {@link TextKinds} from which the type was inferred; all bits if it was not
   */
  record Slot(String name, int position, ColumnType type, int kinds) implements Serializable {
    static final int NOT_INFERRED = -1;

    boolean isInferred() {
      return kinds != NOT_INFERRED;
    }
  }

  TypedConversion {
    slots = List.copyOf(slots);
  }

  @Override
  public Schema schema() {
    return write.schema();
  }

  @Override
  public RowLayout layout() {
    return write.layout();
  }

  @Override
  public List<ByteString> replacedIn(String family) {
    return write.replacedIn(family);
  }

  @Override
  public boolean isWanted(String field) {
    return names.isWanted(field);
  }

  @Override
  public boolean isKeyField(String field) {
    String name = names.columnOf(field);
    return name != null
        && schema().key().columns().stream()
            .map(position -> FieldNames.fold(schema().column(position).name()))
            .anyMatch(FieldNames.fold(name)::equals);
  }

  @Override
  public Converter open(InputFile file, Records records, boolean keysOnly) {
    return new TypedConverter(this, file, records, keysOnly);
  }

  @Override
  public Surveyor surveyor(InputFile file, Records records, Survey survey) {
    return new Surveyor(file, records, names, reading, survey);
  }
}
