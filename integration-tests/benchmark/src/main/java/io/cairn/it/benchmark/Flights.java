package io.cairn.it.benchmark;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * Three million real flights, in the order of their times: {@code flights-3m.parquet} of the npm
 * package {@code vega-datasets}. The key is the origin, the time and the number of the row.
 */
final class Flights {
  static final List<Column> COLUMNS =
      Column.parse("departure bigint, delay int, destination string, distance int, origin string");
  static final List<String> SPLITS = List.of("DFW", "LAX", "PHL");

  private static final String SCRIPT =
      """
      INSERT OVERWRITE DIRECTORY %s USING csv OPTIONS (sep '\\t')
      SELECT /*+ COALESCE(1) */
        concat_ws('_', origin, date_format(date, 'yyyyMMddHHmm'), n),
        timestampdiff(MILLISECOND, timestamp_ntz'1970-01-01', date), delay, destination, distance, origin
      FROM (SELECT *, _metadata.row_index AS n FROM parquet.`%s`) WHERE n < %d
      """;

  private Flights() {}

  static void write(Inputs inputs, long rows, Path file) throws IOException, InterruptedException {
    Path folder = inputs.workspace().scratch("flights");
    String parquet = requireNonNull(inputs.flights()).toAbsolutePath().toString();
    inputs.sql(
        "flights", SCRIPT.formatted(Inputs.literal(folder), parquet.replace("`", "``"), rows));
    try (Stream<Path> files = Files.list(folder)) {
      Files.move(files.filter(path -> path.toString().endsWith(".csv")).findAny().get(), file);
    }
  }
}
