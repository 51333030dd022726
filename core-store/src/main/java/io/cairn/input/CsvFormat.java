package io.cairn.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.cairn.error.Names;
import io.cairn.error.UsageException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.List;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** Separated values with quoting. Each file has its own header and separator. */
final class CsvFormat extends TextFormat {
  private static final long serialVersionUID = 1L;

  private final ReadOptions options;
  private final @Nullable Character separator;
  private final List<String> columns;

  // What the driver has read travels with the format, and spares the tasks a read.
  private final ConcurrentHashMap<InputFile, CsvHeader> headers = new ConcurrentHashMap<>();

  CsvFormat(ReadOptions options, @Nullable Character separator, List<String> columns) {
    if (separator != null && "\"\r\n".indexOf(separator) >= 0) {
      throw new UsageException("the separator cannot be a quote or a line end");
    }
    this.options = options;
    this.separator = separator;
    this.columns = List.copyOf(columns);
  }

  static String notText(ReadOptions options) {
    return "the bytes are not %s text; name the file's encoding with --encoding, such as %s"
        .formatted(options.encoding(), "windows-1252 or UTF-16");
  }

  @Override
  public boolean hasFixedFields() {
    return true;
  }

  @Override
  public String rejectSuffix() {
    return ".csv";
  }

  private Charset charset() {
    try {
      return Charset.forName(options.encoding());
    } catch (IllegalArgumentException e) {
      throw Names.unknown("encoding", options.encoding(), Charset.availableCharsets().keySet());
    }
  }

  @Override
  boolean hasByteLines() {
    return charset().equals(UTF_8);
  }

  @Override
  InputStream text(PieceStream piece) throws IOException {
    return hasByteLines()
        ? piece.text()
        : new Transcoder(Utf8Fields.decode(piece.text(), charset()));
  }

  private CsvHeader header(InputFile file, Configuration conf) throws IOException {
    CsvHeader header = headers.get(file);
    if (header == null) {
      byte[] head;
      try (InputStream in = text(new PieceStream(Piece.whole(file), conf))) {
        head = in.readNBytes(CsvHeader.HEAD_BYTES);
      }
      header = CsvHeader.read(file, head, options, separator, columns);
      headers.put(file, header);
    }
    return header;
  }

  @Override
  long earliestCut(InputFile file, Configuration conf) throws IOException {
    return header(file, conf).bytes();
  }

  @Override
  Records parse(Text text, Configuration conf) throws IOException {
    return new CsvRecords(text, header(text.file(), conf), options);
  }

  /**
   * A line may start inside a quoted field. So this takes the first line from which the rest of the
   * bytes read as whole, well-formed records.
   */
  @Override
  int findRecord(InputFile file, byte[] bytes, Configuration conf) throws IOException {
    CsvHeader header = header(file, conf);
    int start = findRecord(bytes, header, true);
    return start >= 0 ? start : findRecord(bytes, header, false);
  }

  /** An unquoted field may end with a quote, but more often that is the end of a quoted one. */
  private static int findRecord(byte[] bytes, CsvHeader header, boolean doubtsQuotes)
      throws IOException {
    int end = wholeLines(bytes);
    int start = nextLine(bytes, 0);
    while (start >= 0 && start < end) {
      long suspect =
          firstSuspectLine(
              new ByteArrayInputStream(bytes, start, end - start), header, doubtsQuotes);
      if (suspect == 0) {
        return start;
      }
      for (long line = 0; line < suspect && start >= 0; line++) {
        start = nextLine(bytes, start);
      }
    }
    return -1;
  }

  /** Zero if there is at least one record, and none is malformed. */
  private static long firstSuspectLine(InputStream in, CsvHeader header, boolean doubtsQuotes)
      throws IOException {
    CsvScanner scanner = new CsvScanner(in, header.separator());
    boolean any = false;
    try (scanner) {
      while (scanner.next()) {
        int count = scanner.count();
        if (count < header.names().size()
            || count > header.width()
            || (doubtsQuotes && scanner.hasFieldEndingInQuote())) {
          return scanner.line();
        }
        any = true;
      }
    } catch (BrokenInputException e) {
      any &= e.endsInsideRecord();
    }
    return any ? 0 : scanner.line();
  }
}
