package io.cairn.parquet;

import io.cairn.cell.BinaryText;
import io.cairn.cell.ByteString;
import io.cairn.cell.KeyRange;
import io.cairn.cell.KeyRanges;
import io.cairn.error.Names;
import io.cairn.error.Quantities;
import io.cairn.error.UsageException;
import io.cairn.hfile.Compression;
import io.cairn.plan.Projection;
import io.cairn.plan.ScanSpec;
import io.cairn.plan.Source;
import io.cairn.scan.TimeRange;
import io.cairn.schema.BadValueException;
import io.cairn.schema.ColumnType;
import io.cairn.schema.ColumnVector;
import io.cairn.schema.KeyText;
import io.cairn.schema.Schema;
import io.cairn.schema.ValueParser;
import io.cairn.write.CellColumn;
import io.cairn.write.TimestampColumn;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What users say about an export to Parquet, as flags or as the options of a procedure. */
public record ExportSettings(Map<ExportSetting, String> given) {

  public ExportSettings {
    given = Map.copyOf(given);
  }

  public ParquetExport exportOf(Source source, @Nullable Schema mapping) {
    Output usual = Output.DEFAULT;
    Output output =
        new Output(
            text(ExportSetting.COMPRESSION)
                .map(name -> Names.parse(Compression.class, "compression", name))
                .orElse(usual.compression()),
            text(ExportSetting.FILE_SIZE)
                .map(size -> Quantities.bytes(ExportSetting.FILE_SIZE, size.strip()))
                .orElse(usual.fileBytes()),
            number(ExportSetting.MAX_BAD_RECORDS, "a whole number", Long::parseLong).orElse(0L),
            isOn(ExportSetting.OVERWRITE),
            isOn(ExportSetting.INCREMENTAL));
    return new ParquetExport(source, selection(source, mapping), output);
  }

  private Selection selection(Source source, @Nullable Schema mapping) {
    Schema schema = mapping == null ? source.schema() : mapping;
    KeyRange keys =
        KeyText.range(
            schema, text(ExportSetting.START).orElse(""), text(ExportSetting.STOP).orElse(""));
    ScanSpec spec = ScanSpec.all().withKeys(KeyRanges.of(keys)).withTimes(times());
    List<String> columns =
        text(ExportSetting.COLUMNS).stream()
            .flatMap(list -> Stream.of(list.split(",", -1)))
            .map(String::strip)
            .distinct()
            .toList();
    String layout =
        text(ExportSetting.LAYOUT)
            .orElse(schema == null ? "cells" : "rows")
            .toLowerCase(Locale.ROOT);
    if (!layout.equals("cells") && !layout.equals("rows")) {
      throw Names.unknown("layout", layout, List.of("cells", "rows"));
    }
    if (schema != null && layout.equals("rows")) {
      List<Integer> chosen = columns.stream().map(schema::indexOf).distinct().toList();
      Projection projection =
          chosen.isEmpty() ? Projection.of(schema) : new Projection(schema, chosen);
      return new Selection(spec, projection, false, List.of());
    }
    if (mapping != null) {
      throw new UsageException("a mapping makes rows of cells, so the layout cannot be 'cells'");
    }
    return cells(spec.withVersions(ScanSpec.ALL_VERSIONS), columns, layout.equals("rows"));
  }

  /** Columns are named as HBase names them: {@code family} or {@code family:qualifier}. */
  private static Selection cells(ScanSpec spec, List<String> columns, boolean byFamily) {
    Set<String> families = new TreeSet<>();
    List<CellColumn> qualifiers = new ArrayList<>();
    for (String column : columns) {
      String[] name = column.split(":", 2);
      families.add(name[0]);
      if (name.length > 1 && !columns.contains(name[0])) {
        qualifiers.add(new CellColumn(ByteString.utf8(name[0]), BinaryText.parse(name[1])));
      }
    }
    return new Selection(spec.withFamilies(families), Projection.CELLS, byFamily, qualifiers);
  }

  private TimeRange times() {
    String expected = "epoch milliseconds, or a time such as 2024-05-01T12:00:00Z";
    Optional<Long> from = number(ExportSetting.MIN_TIMESTAMP, expected, ExportSettings::parseTime);
    Optional<Long> to = number(ExportSetting.MAX_TIMESTAMP, expected, ExportSettings::parseTime);
    return from.isPresent() || to.isPresent()
        ? TimeRange.halfOpen(from.orElse(0L), to.orElse(Long.MAX_VALUE))
        : TimeRange.ALL;
  }

  private static long parseTime(String text) {
    if (text.matches("-?[0-9]*")) {
      return Long.parseLong(text);
    }
    ColumnVector time = new ColumnVector(ColumnType.TIMESTAMP, 1);
    ValueParser.DEFAULT.parse(ByteString.utf8(text).view(), time, 0);
    return TimestampColumn.millis(time, 0);
  }

  public boolean isOn(ExportSetting setting) {
    return Quantities.flag(setting, text(setting).orElse("false"));
  }

  private Optional<Long> number(
      ExportSetting setting, String expected, Function<String, Long> parser) {
    try {
      return text(setting).map(String::strip).map(parser);
    } catch (IllegalArgumentException | BadValueException e) {
      throw Quantities.wrong(setting, expected, text(setting).orElseThrow());
    }
  }

  private Optional<String> text(ExportSetting setting) {
    return Optional.ofNullable(given.get(setting));
  }
}
