package io.cairn.cli.describe;

import io.cairn.cell.ByteString;
import io.cairn.cell.Bytes;
import io.cairn.cli.print.Report;
import io.cairn.hfile.FileInfo;
import io.cairn.hfile.HFileReader;
import io.cairn.mr.Words;
import java.io.IOException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** What an HFile says of itself, in its trailer and its file info. */
public final class HFileReport {
  private HFileReport() {}

  public static void print(HFileReader file, Report report) throws IOException {
    report.line(file.name());
    report.line(
        "HFile version %s, %s, %s"
            .formatted(
                file.majorVersion(),
                Words.size(file.length()),
                Words.count(file.cellCount(), "cell")));
    report.gap();
    report.line("encoding      " + file.encoding());
    report.line("compression   " + file.compression());
    report.line("index levels  " + file.indexLevels());
    report.line("first row     " + file.firstRow());
    report.line("last row      " + file.lastRow());
    report.gap();
    List<List<?>> entries = new ArrayList<>();
    for (Map.Entry<String, ByteString> entry : file.info().entries().entrySet()) {
      entries.add(List.of(entry.getKey(), value(entry.getKey(), entry.getValue())));
    }
    report.table(List.of("file info", "value"), entries);
  }

  /** File info has no types: numbers are told from text by their leading zero. */
  private static String value(String name, ByteString value) {
    byte[] bytes = value.array();
    if (name.equals(FileInfo.TIME_RANGE) && bytes.length == 2 * Long.BYTES) {
      return Bytes.getLong(bytes, 0) + " to " + Bytes.getLong(bytes, Long.BYTES);
    }
    boolean number =
        (bytes.length == Integer.BYTES || bytes.length == Long.BYTES)
            && bytes[0] == 0
            && !name.equals(FileInfo.LAST_BLOOM_KEY);
    return number ? new BigInteger(bytes).toString() : value.toString();
  }
}
