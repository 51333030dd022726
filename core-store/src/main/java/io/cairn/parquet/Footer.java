package io.cairn.parquet;

import static java.util.stream.Collectors.joining;

import io.cairn.cell.BinaryText;
import io.cairn.cell.ByteString;
import io.cairn.cell.KeyRange;
import io.cairn.error.CorruptFileException;
import io.cairn.error.Names;
import io.cairn.error.UsageException;
import io.cairn.fs.FileSystems;
import io.cairn.fs.PositionedInput;
import io.cairn.scan.TimeRange;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/**
 * What a file of an export says of itself, among the keys and values of its footer. So the folder
 * needs no other file, which readers would trip over, and which a crash could leave out of step.
 *
 * @param table what an import of the file makes, as JSON; null if the columns do not suffice
 * @param origin null if the export leaves out the key, of which the origin would give some away
 */
public record Footer(
    Layout layout,
    long rows,
    long badRecords,
    @Nullable String table,
    @Nullable ExportOrigin origin) {

  private static final String FORMAT = "cairn.format";
  private static final String LAYOUT = "cairn.layout";
  private static final String ROWS = "cairn.rows";
  private static final String BAD_RECORDS = "cairn.bad-records";
  private static final String TABLE = "cairn.table";
  private static final String START = "cairn.start";
  private static final String STOP = "cairn.stop";
  private static final String SPLITS = "cairn.splits";
  private static final String DIGEST = "cairn.digest";
  private static final String VALID_FROM = "cairn.valid-from";
  private static final String VALID_TO = "cairn.valid-to";

  Map<String, String> toMetadata() {
    Map<String, String> values = new TreeMap<>();
    values.put(FORMAT, "1");
    values.put(LAYOUT, layout.name().toLowerCase(Locale.ROOT));
    values.put(ROWS, Long.toString(rows));
    values.put(BAD_RECORDS, Long.toString(badRecords));
    if (table != null) {
      values.put(TABLE, table);
    }
    if (origin != null) {
      values.put(START, origin.range().start().toString());
      values.put(STOP, origin.range().stop().toString());
      values.put(DIGEST, origin.digest());
      values.put(VALID_FROM, Long.toString(origin.valid().min()));
      values.put(VALID_TO, Long.toString(origin.valid().max()));
      List<ByteString> splits = origin.splits();
      if (splits != null) {
        values.put(SPLITS, splits.stream().map(ByteString::toString).collect(joining("\n")));
      }
    }
    return values;
  }

  /** Empty unless the file is as an export wrote it. */
  public static Optional<Footer> read(Path path, Configuration conf) throws IOException {
    FileMetaData file = readMetadata(path, conf);
    if (file == null || !file.isSetKey_value_metadata()) {
      return Optional.empty();
    }
    Map<String, String> values = new HashMap<>();
    file.getKey_value_metadata().forEach(pair -> values.put(pair.getKey(), pair.getValue()));
    // PyArrow carries the values over to the files that it makes of ours, whatever it changes.
    boolean ours =
        "1".equals(values.get(FORMAT))
            && String.valueOf(file.getCreated_by()).startsWith("parquet-mr")
            && Long.toString(file.getNum_rows()).equals(values.get(ROWS));
    try {
      return ours ? Optional.of(parse(values)) : Optional.empty();
    } catch (IllegalArgumentException | UsageException e) {
      throw new CorruptFileException(
          FileSystems.display(path), "its footer is malformed: " + e.getMessage(), e);
    }
  }

  /** Null if the file is not Parquet. */
  private static @Nullable FileMetaData readMetadata(Path path, Configuration conf)
      throws IOException {
    byte[] footer;
    try (PositionedInput in = PositionedInput.open(FileSystems.of(path, conf), path)) {
      footer = FileTail.read(in);
    }
    if (footer == null) {
      return null;
    }
    try {
      return Util.readFileMetaData(new ByteArrayInputStream(footer), /* skipRowGroups= */ true);
    } catch (IOException malformed) {
      return null;
    }
  }

  private static Footer parse(Map<String, String> values) {
    String splits = values.get(SPLITS);
    ExportOrigin origin =
        values.containsKey(DIGEST)
            ? new ExportOrigin(
                new KeyRange(
                    BinaryText.parse(text(values, START)), BinaryText.parse(text(values, STOP))),
                splits == null ? null : splits.lines().map(BinaryText::parse).toList(),
                text(values, DIGEST),
                new TimeRange(number(values, VALID_FROM), number(values, VALID_TO)))
            : null;
    return new Footer(
        Names.parse(Layout.class, "layout", text(values, LAYOUT)),
        number(values, ROWS),
        number(values, BAD_RECORDS),
        values.get(TABLE),
        origin);
  }

  private static long number(Map<String, String> values, String key) {
    return Long.parseLong(text(values, key));
  }

  private static String text(Map<String, String> values, String key) {
    String value = values.get(key);
    if (value == null) {
      throw new IllegalArgumentException(key + " is missing");
    }
    return value;
  }
}
