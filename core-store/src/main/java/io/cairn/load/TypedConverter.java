package io.cairn.load;

import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteString;
import io.cairn.cell.ByteView;
import io.cairn.error.CairnException;
import io.cairn.error.Names;
import io.cairn.input.BadRecordException;
import io.cairn.input.FieldSink;
import io.cairn.input.InputFile;
import io.cairn.input.Records;
import io.cairn.load.TypedConversion.Slot;
import io.cairn.schema.BadValueException;
import io.cairn.schema.Column;
import io.cairn.schema.ColumnBatch;
import io.cairn.schema.ColumnType;
import io.cairn.schema.ColumnVector;
import io.cairn.schema.ValueParser;
import io.cairn.schema.ValueText;
import io.cairn.schema.Vectors;
import io.cairn.write.PackedRow;
import io.cairn.write.RowEncoder;
import io.cairn.write.TimestampColumn;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Parses the fields of one file's records into a batch of one row, and packs that. */
final class TypedConverter implements Conversion.Converter, FieldSink {
  /** A slot, with the state that it has in this file. */
  private static final class Target {
    final Slot slot;
    final ColumnVector values;

    /** The kinds of the values so far; all of them if the type is not inferred. */
    int kinds;

    /** The last record that had this field. */
    long record;

    /** A vector of the input that is known to hold its values in the same way. */
    @Nullable ColumnVector copied;

    Target(Slot slot, ColumnVector values) {
      this.slot = slot;
      this.values = values;
      this.kinds = slot.isInferred() ? 0 : slot.kinds();
    }
  }

  private record FolderValue(Target target, ByteView text) {}

  private final TypedConversion conversion;
  private final Records records;
  private final boolean keysOnly;
  private final RowEncoder encoder;
  private final ValueParser parser;
  private final TextKinds kinds;
  private final ColumnBatch row;
  private final Map<String, Target> targets = new HashMap<>();
  private final List<FolderValue> folderValues = new ArrayList<>();
  private final ByteBuilder key = new ByteBuilder();

  /** By field number. A field that is skipped, or not yet met, has none. */
  private @Nullable Target[] bound = new Target[0];

  private boolean[] met = new boolean[0];
  private int named;

  /** The vectors that the current record has set. Of many sparse columns, few need be cleared. */
  private final ColumnVector[] filled;

  private int filledCount;
  private long record;

  TypedConverter(TypedConversion conversion, InputFile file, Records records, boolean keysOnly) {
    this.conversion = conversion;
    this.records = records;
    this.keysOnly = keysOnly;
    this.encoder = new RowEncoder(conversion.write());
    this.parser = conversion.reading().valueParser();
    this.kinds = new TextKinds(conversion.reading());
    List<ColumnType> types = new ArrayList<>(conversion.schema().types());
    conversion.slots().stream()
        .filter(slot -> slot.position() == conversion.schema().size())
        .forEach(slot -> types.add(slot.type()));
    this.row = new ColumnBatch(types, 1);
    for (Slot slot : conversion.slots()) {
      targets.put(FieldNames.fold(slot.name()), new Target(slot, row.vector(slot.position())));
    }
    this.filled = new ColumnVector[targets.size()];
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
    for (InputFile.Partition folder : file.partitions()) {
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

  @Override
  public PackedRow convert(long origin) {
    readRow();
    return encoder.encode(row, 0, conversion.timestampSlot() < 0 ? 0 : timestamp(), origin);
  }

  @Override
  public ByteView key() {
    readRow();
    encoder.encodeKey(row, 0, key.clear());
    return key.view();
  }

  @Override
  public void addKindsTo(Survey seen) {
    for (Target target : targets.values()) {
      if (target.slot.isInferred()) {
        seen.of(target.slot.name(), "", null).kinds |= target.kinds;
      }
    }
  }

  private void readRow() {
    for (int i = 0; i < filledCount; i++) {
      filled[i].clear();
    }
    filledCount = 0;
    record++;
    records.read(this);
    // A member that was only ever null still names its column.
    if (named < records.fields().size()) {
      bindNewFields();
    }
    for (int i = 0; i < folderValues.size(); i++) {
      FolderValue folder = folderValues.get(i);
      if (folder.target().values.isNull(0)) {
        claim(folder.target());
        parse(folder.target(), folder.text(), Syntax.BARE);
      }
    }
  }

  private void bindNewFields() {
    for (; named < records.fields().size(); named++) {
      bind(named, false);
    }
  }

  private long timestamp() {
    return TimestampColumn.millis(row.vector(conversion.timestampSlot()), 0);
  }

  private @Nullable Target target(int field) {
    if (field >= met.length || !met[field]) {
      bind(field, true);
    }
    Target target = bound[field];
    if (target != null) {
      claim(target);
    }
    return target;
  }

  /** To be called before a value is set. */
  private void claim(Target target) {
    if (target.record != record) {
      target.record = record;
      filled[filledCount++] = target.values;
    } else if (!target.values.isNull(0)) {
      throw new BadRecordException(target.slot.name(), "the record has it twice");
    }
  }

  private void bind(int field, boolean hasValue) {
    if (field >= met.length) {
      met = Arrays.copyOf(met, field + 1);
      bound = Arrays.copyOf(bound, field + 1);
    }
    String name = conversion.names().columnOf(records.fields().get(field).name());
    Target target = name == null ? null : targetOf(name);
    if (name != null && target == null && !keysOnly) {
      List<Column> columns = conversion.schema().columns();
      if (conversion.growing() || SchemaChoice.find(columns, name).isPresent()) {
        throw new Surprise();
      }
      if (!hasValue) {
        return;
      }
      throw new BadRecordException(
          Names.unknown("column", name, columns.stream().map(Column::name).toList()).getMessage()
              + ". Leave it out with --skip, or match it with --rename");
    }
    boolean unneeded =
        keysOnly
            && target != null
            && !conversion.schema().key().columns().contains(target.slot.position());
    bound[field] = unneeded ? null : target;
    met[field] = true;
  }

  @Override
  public void text(int field, ByteView text, Syntax syntax) {
    Target target = target(field);
    if (target != null) {
      parse(target, text, syntax);
    }
  }

  private void parse(Target target, ByteView text, Syntax syntax) {
    if ((target.kinds & TextKinds.TEXT) == 0) {
      int kind = kinds.kindOf(text, syntax);
      checkInferredType(target, kind);
      if (kinds.reuse(kind, target.values)) {
        return;
      }
    }
    try {
      (syntax == Syntax.LITERAL ? ValueParser.DEFAULT : parser).parse(text, target.values, 0);
    } catch (BadValueException e) {
      throw new BadRecordException(target.slot.name(), String.valueOf(e.getMessage()));
    }
  }

  private static void checkInferredType(Target target, int kind) {
    int seen = target.kinds | kind;
    if (seen != target.kinds) {
      if (!target.slot.type().equals(TextKinds.typeOf(seen | target.slot.kinds()))) {
        throw new Surprise();
      }
      target.kinds = seen;
    }
  }

  @Override
  public void value(int field, ColumnVector values, int index) {
    Target target = target(field);
    if (target == null) {
      return;
    }
    if (target.copied == values || isCopied(values, target)) {
      Vectors.copy(values, index, target.values, 0);
    } else {
      convert(values, index, target);
    }
  }

  private static boolean isCopied(ColumnVector values, Target target) {
    ColumnType type = target.slot.type();
    boolean same = (isBytes(type) && isBytes(values.type())) || type.equals(values.type());
    target.copied = same ? values : null;
    return same;
  }

  private static boolean isBytes(ColumnType type) {
    return type.width() == 0 && !type.isNested();
  }

  /** Goes through text, which only floating-point types would round. */
  private void convert(ColumnVector value, int index, Target target) {
    String text = ValueText.format(value, index);
    BigDecimal number = decimalOf(value.getObject(index));
    boolean isText = value.type().kind() == ColumnType.Kind.STRING;
    parse(
        target,
        ByteString.utf8(number == null ? text : number.toPlainString()).view(),
        isText ? Syntax.STRING : Syntax.LITERAL);
    if (number != null
        && target.values.getObject(0) instanceof Number stored
        && !(stored instanceof BigDecimal)
        && new BigDecimal(stored.toString()).compareTo(number) != 0
        && new BigDecimal(stored.doubleValue()).compareTo(number) != 0) {
      throw new BadRecordException(
          target.slot.name(), text + " would be rounded as a " + target.slot.type());
    }
  }

  /** Null for what is not a finite number. */
  private static @Nullable BigDecimal decimalOf(@Nullable Object value) {
    return value instanceof Number number && Double.isFinite(number.doubleValue())
        ? new BigDecimal(number.toString())
        : null;
  }
}
