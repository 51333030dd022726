package io.cairn.input;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.cairn.error.CairnException;
import io.cairn.error.UsageException;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** The kinds of file that a typed load reads. */
public enum FileFormat {
  /** Separated values with quoting; the separator is found in the file. */
  CSV,
  /** The same, with tabs. */
  TSV,
  /** One JSON object a line. */
  JSONL,
  PARQUET;

  private static final Pattern JSON_START = Pattern.compile("(\\xEF\\xBB\\xBF)?\\s*\\{\\s*\"");

  /**
   * The reader for these files, which must all be of one kind.
   *
   * @param columns the names of the fields, for files without a header; empty to number them
   */
  public static RecordFormat readerFor(
      List<InputFile> files, ReadOptions options, List<String> columns, Configuration conf)
      throws IOException {
    FileFormat format = options.format() == null ? detect(files, conf) : options.format();
    boolean csvOptions =
        options.separator() != null
            || !options.header()
            || options.skipLines() > 0
            || options.nullValue() != null
            || !options.encoding().equals(ReadOptions.DEFAULT.encoding());
    if (csvOptions && (format == JSONL || format == PARQUET)) {
      throw new UsageException(
          "--separator, --no-header, --skip-lines, --null-value and --encoding are for CSV and"
              + " TSV, but the input is "
              + format);
    }
    return switch (format) {
      case CSV -> new CsvFormat(options, options.separator(), columns);
      case TSV ->
          new CsvFormat(options, options.separator() == null ? '\t' : options.separator(), columns);
      case JSONL -> new JsonFormat();
      case PARQUET -> new ParquetFormat(options.zone());
    };
  }

  private static FileFormat detect(List<InputFile> files, Configuration conf) throws IOException {
    InputFile first = InputFile.firstWithBytes(files);
    FileFormat named = bySuffix(first);
    FileFormat format = named == null ? byContent(first, conf) : named;
    for (InputFile file : files) {
      FileFormat other = bySuffix(file);
      if (other != null && other != format) {
        throw new CairnException(
            "%s is %s but %s is %s; load one format at a time"
                .formatted(first, format, file, other));
      }
    }
    return format;
  }

  private static @Nullable FileFormat bySuffix(InputFile file) {
    return switch (FileCompression.formatSuffix(file)) {
      case ".csv", ".tsv", ".tab" -> CSV;
      case ".jsonl", ".ndjson", ".json" -> JSONL;
      case ".parquet", ".parq" -> PARQUET;
      default -> null;
    };
  }

  private static FileFormat byContent(InputFile file, Configuration conf) throws IOException {
    String start;
    try (InputStream in = new PieceStream(Piece.whole(file), conf).text()) {
      start = new String(in.readNBytes(64), ISO_8859_1);
    }
    if (start.startsWith("PAR1\u0015")) {
      return PARQUET;
    }
    return JSON_START.matcher(start).lookingAt() ? JSONL : CSV;
  }
}
