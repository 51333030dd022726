package io.cairn.mr;

import io.cairn.cell.BinaryText;
import io.cairn.cell.ByteString;
import io.cairn.cell.Utf8Validator;
import io.cairn.error.Names;
import io.cairn.error.UsageException;
import io.cairn.input.FileFormat;
import io.cairn.input.ReadOptions;
import io.cairn.schema.DecimalMark;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The flags that say how input files are written. */
@Command(optionListHeading = "Reading text")
final class InputOptions {
  @Option(
      names = "--input-format",
      paramLabel = "FORMAT",
      description = "csv, tsv, jsonl or parquet. Default: by the file's name, then its start.")
  private @Nullable String format;

  @Option(
      names = "--separator",
      paramLabel = "C",
      description = "Between fields; \\t is a tab. Default: the comma, tab, ; or | that fits.")
  private @Nullable String separator;

  @Option(
      names = "--no-header",
      description = "The fields are the columns of the schema, in order, or else c1, c2 and so on.")
  private boolean noHeader;

  @Option(names = "--skip-lines", paramLabel = "N", description = "Lines above the header.")
  private int skipLines;

  @Option(names = "--encoding", paramLabel = "CHARSET", description = "Default: UTF-8.")
  private String encoding = ReadOptions.DEFAULT.encoding();

  @Option(
      names = "--null-value",
      paramLabel = "TEXT",
      description = "Text that means NULL, as an empty field does, unless it is quoted.")
  private @Nullable String nullValue;

  @Option(
      names = "--decimal-mark",
      paramLabel = "MARK",
      description = "point or comma; the other one may then group thousands.")
  private @Nullable String decimalMark;

  @Option(
      names = "--date-format",
      paramLabel = "PATTERN",
      description = "For dates such as 01/02/2024: d/M/yyyy or M/d/yyyy. A time may follow them.")
  private @Nullable String dateFormat;

  @Option(
      names = "--time-zone",
      paramLabel = "ZONE",
      description = "For timestamps without an offset, such as Europe/Paris. Default: UTC.")
  private @Nullable String zone;

  ReadOptions readOptions() {
    if (skipLines < 0) {
      throw new UsageException("--skip-lines cannot be negative");
    }
    return new ReadOptions(
        format == null ? null : Names.parse(FileFormat.class, "input format", format),
        separator == null ? null : separator(separator),
        !noHeader,
        encoding,
        skipLines,
        nullValue,
        decimalMark == null ? DecimalMark.UNSTATED : decimalMark(decimalMark),
        dateFormat,
        zone == null ? ReadOptions.DEFAULT.zone() : zone(zone));
  }

  /** The bytes of a separator, which may be spelled {@code \t}, {@code tab} or {@code \xNN}. */
  static ByteString separatorBytes(String text) {
    return BinaryText.parse(text.equals("\\t") || text.equalsIgnoreCase("tab") ? "\t" : text);
  }

  private static char separator(String text) {
    ByteString bytes = separatorBytes(text);
    String meant = bytes.toUtf8();
    if (meant.length() != 1 || !new Utf8Validator().isValid(bytes.view())) {
      throw new UsageException("a separator is one character, not " + Names.quote(text));
    }
    return meant.charAt(0);
  }

  private static DecimalMark decimalMark(String text) {
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "point", "." -> DecimalMark.POINT;
      case "comma", "," -> DecimalMark.COMMA;
      default -> throw Names.unknown("decimal mark", text, List.of("point", "comma"));
    };
  }

  private static ZoneId zone(String text) {
    try {
      return ZoneId.of(text);
    } catch (DateTimeException e) {
      throw Names.unknown("time zone", text, ZoneId.getAvailableZoneIds());
    }
  }
}
