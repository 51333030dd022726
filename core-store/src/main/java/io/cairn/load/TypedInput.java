package io.cairn.load;

import static java.util.stream.Collectors.joining;

import io.cairn.error.CairnException;
import io.cairn.error.Names;
import io.cairn.error.UsageException;
import io.cairn.input.BadRecordException;
import io.cairn.input.BrokenInputException;
import io.cairn.input.FileFormat;
import io.cairn.input.InputFile;
import io.cairn.input.Piece;
import io.cairn.input.ReadOptions;
import io.cairn.input.RecordFormat;
import io.cairn.input.Records;
import io.cairn.input.Window;
import io.cairn.load.Survey.Finding;
import io.cairn.load.TypedConversion.Slot;
import io.cairn.schema.Column;
import io.cairn.schema.Schema;
import io.cairn.write.TimestampColumn;
import io.cairn.write.TypedWrite;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.apache.hadoop.conf.Configuration;

/** CSV, JSON Lines or Parquet files, whose fields are matched to typed columns by name. */
public final class TypedInput extends LoadInput {
  private final ReadOptions reading;
  private final RowOptions rows;
  private final Destination destination;
  private final Configuration conf;
  private final FieldNames given;
  private final FieldNames names;
  private final SchemaChoice choice;
  private final RecordFormat format;

  public TypedInput(
      List<InputFile> files,
      ReadOptions reading,
      ColumnOptions columns,
      RowOptions rows,
      Destination destination,
      Configuration conf)
      throws IOException {
    super(files);
    this.reading = reading;
    this.rows = rows;
    this.destination = destination;
    this.conf = conf;
    this.given = columns.fields();
    this.names = rows.timestampColumn() == null ? given : given.reading(rows.timestampColumn());
    this.choice = new SchemaChoice(columns, destination.schema(), destination.replacesSchema());
    List<String> inFolders =
        files.get(0).partitions().stream().map(folder -> FieldNames.fold(folder.name())).toList();
    List<String> unnamedFields =
        choice.knownColumns().stream()
            .map(Column::name)
            .filter(name -> !inFolders.contains(FieldNames.fold(name)))
            .toList();
    this.format = FileFormat.readerFor(files, reading, unnamedFields, conf);
  }

  @Override
  RecordFormat format() {
    return format;
  }

  @Override
  Survey survey(List<Window> sample) throws IOException {
    Survey survey = new Survey();
    Set<String> fields = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    boolean needsValues =
        !format.hasFixedFields()
            || (!format.hasTypes()
                && (choice.knownColumns().isEmpty() || rows.timestampColumn() != null));
    // The first file comes first, even if no window fell on it: it gives the columns their order.
    for (InputFile file : files()) {
      if (file.length() > 0 && survey.findings().isEmpty()) {
        try (Records records = format.open(Piece.whole(file), names::isWanted, conf)) {
          Surveyor surveyor = new Surveyor(file, records, names, reading, survey);
          surveyRecords(records, surveyor, format.hasFixedFields() ? 0 : 1);
          records.fields().forEach(field -> fields.add(field.name()));
        }
      }
    }
    for (Window window : needsValues ? sample : List.<Window>of()) {
      try (Records records = window.opener().open(names::isWanted)) {
        Surveyor surveyor = new Surveyor(window.file(), records, names, reading, survey);
        surveyRecords(records, surveyor, Long.MAX_VALUE);
      }
    }
    Surveyor.observeFolders(files(), names, reading, survey);
    for (InputFile file : files()) {
      file.partitions().forEach(folder -> fields.add(folder.name()));
    }
    if (!format.hasFixedFields()) {
      // A member may be too rare for the sample.
      choice.namedColumns().forEach(name -> survey.of(name, files().get(0).toString(), null));
    }
    checkMentioned(fields);
    return survey;
  }

  private static void surveyRecords(Records records, Surveyor surveyor, long most)
      throws IOException {
    try {
      for (long count = 0; count < most && records.next(); count++) {
        surveyor.observe();
      }
    } catch (BrokenInputException e) {
      // A window may end inside a record, and a real fault is reported by the load, with its line.
    }
  }

  private void checkMentioned(Set<String> fields) {
    for (String name : format.hasFixedFields() ? given.mentioned() : List.<String>of()) {
      if (!fields.contains(name) && !(format.hasTypes() && given.skips(name))) {
        throw Names.unknown("field", name, fields);
      }
    }
  }

  /** The fields that have no column, as a list for a flag. */
  private static String strangers(List<Finding> fields, ColumnsByName columns) {
    return fields.stream()
        .map(field -> field.name)
        .filter(name -> !columns.has(name))
        .collect(joining(",", "'", "'"));
  }

  @Override
  Conversion conversion(Survey survey) throws IOException {
    String stampName = rows.timestampColumn();
    Finding stamp = stampName == null ? null : require(survey, stampName);
    boolean storesStamp =
        stampName != null
            && !given.skips(stampName)
            && (choice.knownColumns().isEmpty()
                || new ColumnsByName(choice.knownColumns()).has(stampName));
    List<Finding> stored =
        survey.findings().stream().filter(f -> storesStamp || !f.equals(stamp)).toList();
    if (stored.isEmpty() && choice.knownColumns().isEmpty()) {
      throw nothingToLoad();
    }
    Schema schema = resolve(stored);
    List<Slot> slots = slotsFor(stored, new ColumnsByName(schema.columns()));
    List<Integer> written = slots.stream().map(Slot::position).toList();
    checkKey(schema, written, stored);
    if (stamp != null && !storesStamp) {
      slots.add(new Slot(stamp.name, schema.size(), stamp.type(), Slot.NOT_INFERRED));
    }
    String latest = rows.latestColumn();
    TypedWrite write =
        new TypedWrite(
            schema,
            written,
            destination.presenceFamily(schema),
            rows.duplicates(),
            latest == null ? -1 : slotOf(slots, require(survey, latest)).position(),
            stamp != null,
            rows.nulls());
    return new TypedConversion(
        write,
        slots,
        stamp == null ? -1 : timestampSlot(slotOf(slots, stamp)),
        names,
        reading,
        format.hasFixedFields(),
        choice.knownColumns().isEmpty());
  }

  /** Where all files have the same fields, each of them must have a column. */
  private List<Slot> slotsFor(List<Finding> stored, ColumnsByName columns) {
    List<Slot> slots = new ArrayList<>();
    for (Finding finding : stored) {
      Column column = columns.find(finding.name).orElse(null);
      if (column != null) {
        int kinds =
            choice.infers(column.name()) && finding.stated == null
                ? finding.kinds
                : Slot.NOT_INFERRED;
        slots.add(new Slot(column.name(), columns.positionOf(finding.name), column.type(), kinds));
      } else if (format.hasFixedFields()) {
        throw new CairnException(
            "%s: %s. Match it with --rename, or leave out all such fields with --skip %s%s"
                .formatted(
                    finding.file,
                    columns.unknown(finding.name).getMessage(),
                    Names.printable(strangers(stored, columns)),
                    headerHint()));
      }
    }
    return slots;
  }

  /** If no record of the sample had a field, the first one may say why. */
  private CairnException nothingToLoad() throws IOException {
    InputFile file = InputFile.firstWithBytes(files());
    try (Records records = format.open(Piece.whole(file), names::isWanted, conf)) {
      try {
        if (records.next()) {
          records.read(new Surveyor(file, records, names, reading, new Survey()));
        }
      } catch (BadRecordException | BrokenInputException e) {
        return new CairnException(file + ", line " + records.position() + ": " + e.getMessage(), e);
      }
    }
    return new CairnException(file + " has no columns to load");
  }

  private Schema resolve(List<Finding> stored) {
    try {
      return choice.resolve(stored);
    } catch (UsageException e) {
      String message = String.valueOf(e.getMessage());
      boolean headerInDoubt = message.startsWith("unknown column") && !message.contains("mean");
      throw headerInDoubt ? new UsageException(message + headerHint()) : e;
    }
  }

  private String headerHint() {
    return format.hasFixedFields() && !format.hasTypes() && reading.header()
        ? ". If the first line is not the header, use --no-header or --skip-lines"
        : "";
  }

  private void checkKey(Schema schema, List<Integer> written, List<Finding> stored) {
    for (int column : schema.key().columns()) {
      if (!written.contains(column) && !stored.isEmpty()) {
        throw new CairnException(
            "%s lacks the key column %s"
                .formatted(stored.get(0).file, Names.quote(schema.column(column).name())));
      }
    }
  }

  private static int timestampSlot(Slot slot) {
    TimestampColumn.check(slot.name(), slot.type());
    return slot.position();
  }

  private static Finding require(Survey survey, String name) {
    Finding finding = survey.find(name);
    if (finding == null) {
      throw Names.unknown("column", name, survey.findings().stream().map(f -> f.name).toList());
    }
    return finding;
  }

  private static Slot slotOf(List<Slot> slots, Finding finding) {
    return slots.stream()
        .filter(slot -> FieldNames.fold(slot.name()).equals(FieldNames.fold(finding.name)))
        .findFirst()
        .orElseThrow(
            () -> Names.unknown("column", finding.name, slots.stream().map(Slot::name).toList()));
  }
}
