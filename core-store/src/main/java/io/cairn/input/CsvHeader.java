package io.cairn.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.cairn.error.CairnException;
import io.cairn.error.Names;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What the top of a CSV file says about the rest.
 *
 * @param names the fields' names; none if the file has no records
 * @param width the fields in a record, with any unnamed and empty ones after the last name
 * @param bytes the length of all that stands before the first record, a byte order mark included
 * @param lines the number of lines in those bytes
 */
record CsvHeader(Separator separator, List<String> names, int width, int bytes, int lines)
    implements Serializable {
  /** How much of a file is needed; the header must end within it. */
  static final int HEAD_BYTES = 2 << 20;

  private static final String SEPARATORS = ",\t;|";
  private static final int RECORDS_COMPARED = 20;
  private static final Pattern EXCEL_HINT = Pattern.compile("\"?sep=(.)\"?[\r\n]");

  private record Line(int number, List<String> fields, boolean undecodable) {}

  /** The first records of a file when it is split at one separator. */
  private record Reading(Separator separator, List<Line> lines, @Nullable String failure) {
    int width() {
      return lines.isEmpty() ? 0 : lines.get(0).fields().size();
    }

    /** In a header, but not in data, a space after every separator cannot be a part of the text. */
    boolean isPadded() {
      return width() > 1
          && lines.get(0).fields().stream().skip(1).allMatch(name -> name.startsWith(" "));
    }

    long agreeing() {
      return width() < 2 ? 0 : lines.stream().filter(l -> l.fields().size() == width()).count();
    }
  }

  /**
   * @param head the file's first {@link #HEAD_BYTES}, as UTF-8
   * @param given the separator, if the user has named it
   * @param columns names for the fields of a file without a header; empty to number them
   */
  static CsvHeader read(
      InputFile file,
      byte[] head,
      ReadOptions options,
      @Nullable Character given,
      List<String> columns)
      throws IOException {
    int start = skipLines(head, LineScanner.byteOrderMark(head, head.length), options.skipLines());
    int skipped = options.skipLines();
    String candidates = given == null ? SEPARATORS : given.toString();
    Matcher hint =
        EXCEL_HINT.matcher(new String(head, start, Math.min(10, head.length - start), UTF_8));
    if (hint.lookingAt()) {
      start = skipLines(head, start, 1);
      skipped++;
      candidates = given == null ? hint.group(1) : candidates;
    }
    List<Reading> readings = new ArrayList<>();
    for (int i = 0; i < candidates.length(); i++) {
      char candidate = candidates.charAt(i);
      Reading plain = split(head, start, skipped, new Separator(candidate, false));
      boolean padded = options.header() && plain.isPadded();
      readings.add(padded ? split(head, start, skipped, new Separator(candidate, true)) : plain);
    }
    Reading best = choose(file, readings, options);
    if (best.lines().isEmpty() && best.failure() != null) {
      throw new CairnException(file + ", " + best.failure());
    }
    if (!options.header() || best.lines().isEmpty()) {
      List<String> names = columns.isEmpty() ? numbered(best.width()) : columns;
      List<String> known = best.lines().isEmpty() ? List.of() : names;
      boolean spare =
          best.lines().stream()
              .allMatch(
                  line ->
                      line.fields().size() == names.size() + 1
                          && line.fields().get(names.size()).isEmpty());
      return new CsvHeader(best.separator(), known, names.size() + (spare ? 1 : 0), start, skipped);
    }
    Line header = best.lines().get(0);
    checkText(file, header, options);
    for (Reading reading : best.width() > 1 ? List.of(best) : readings) {
      checkTitle(file, reading);
    }
    int lines =
        header.number() + (int) String.join(" ", header.fields()).concat(".").lines().count() - 1;
    int end = skipLines(head, start, lines - skipped);
    if (end == HEAD_BYTES) {
      throw new CairnException(file + ": the header does not end within the limit of 2 MiB");
    }
    return new CsvHeader(best.separator(), names(header.fields()), best.width(), end, lines);
  }

  /** The reading in which most records have the width of the first. */
  private static Reading choose(InputFile file, List<Reading> readings, ReadOptions options) {
    Comparator<Reading> order = Comparator.comparingLong(Reading::agreeing);
    // In a header, but not in data, the separator is also likely to be the commonest candidate.
    Comparator<Reading> fit = options.header() ? order.thenComparingInt(Reading::width) : order;
    Reading best = readings.stream().max(fit).orElseThrow();
    List<Reading> tied =
        readings.stream().filter(reading -> fit.compare(reading, best) == 0).toList();
    if (tied.size() == 1 || best.agreeing() == 0) {
      return best;
    }
    return tied.stream()
        .filter(
            reading ->
                reading.separator().character() == '\t'
                    && Packing.formatSuffix(file).matches("\\.tsv|\\.tab"))
        .findFirst()
        .orElseThrow(
            () ->
                new CairnException(
                    "%s: its fields may be separated by %s or by %s; say which with --separator"
                        .formatted(file, tied.get(0).separator(), tied.get(1).separator())));
  }

  private static int skipLines(byte[] bytes, int from, int count) {
    int position = from;
    for (int i = 0; i < count && position >= 0; i++) {
      position = TextFormat.nextLine(bytes, position);
    }
    return position < 0 ? bytes.length : position;
  }

  private static Reading split(byte[] head, int start, int skipped, Separator separator)
      throws IOException {
    List<Line> lines = new ArrayList<>();
    CsvScanner scanner =
        new CsvScanner(new ByteArrayInputStream(head, start, head.length - start), separator);
    try (scanner) {
      while (lines.size() < RECORDS_COMPARED && scanner.next()) {
        lines.add(
            new Line(
                (int) scanner.line() + skipped,
                IntStream.range(0, scanner.count())
                    .mapToObj(i -> scanner.field(i).toUtf8())
                    .toList(),
                scanner.firstUndecodable() >= 0));
      }
      return new Reading(separator, lines, null);
    } catch (BrokenInputException e) {
      return new Reading(
          separator, lines, "line " + (scanner.line() + skipped) + ": " + e.getMessage());
    }
  }

  private static void checkText(InputFile file, Line header, ReadOptions options) {
    if (header.undecodable() || header.fields().stream().anyMatch(name -> name.contains("\0"))) {
      throw new CairnException(
          "%s, line %d: %s".formatted(file, header.number(), CsvFormat.notText(options)));
    }
  }

  /** A title fills only its first field, and stands above a line that fills all of several. */
  private static void checkTitle(InputFile file, Reading reading) {
    List<Line> lines = reading.lines();
    if (lines.size() < 3 || names(lines.get(0).fields()).size() != 1) {
      return;
    }
    for (int i = 1; i + 1 < lines.size(); i++) {
      List<String> fields = lines.get(i).fields();
      int named = names(fields).size();
      if (named > 1
          && fields.subList(0, named).stream().noneMatch(String::isBlank)
          && lines.stream().skip(i).allMatch(line -> line.fields().size() == fields.size())) {
        int number = lines.get(i).number();
        throw new CairnException(
            ("%s, line %d: %s looks like a title. If the header is on line %d, use --skip-lines"
                    + " %d; if the file has one column, name a --separator that it lacks")
                .formatted(
                    file,
                    lines.get(0).number(),
                    Names.quote(lines.get(0).fields().get(0)),
                    number,
                    number - 1));
      }
    }
  }

  private static List<String> names(List<String> header) {
    int count = header.size();
    while (count > 0 && header.get(count - 1).isBlank()) {
      count--;
    }
    return IntStream.range(0, count)
        .mapToObj(i -> header.get(i).isBlank() ? "c" + (i + 1) : header.get(i).strip())
        .toList();
  }

  private static List<String> numbered(int count) {
    return IntStream.rangeClosed(1, count).mapToObj(i -> "c" + i).toList();
  }
}
