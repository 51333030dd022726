package io.cairn.it;

import io.cairn.cli.demo.CallRecords;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A CSV file of call records, and how to import it so that every import gives the same cells. */
record Calls(Path csv, int rows) {
  static final int CELLS_PER_ROW = CallRecords.COLUMNS.size() - 1;
  static final List<String> IMPORT_OPTIONS =
      List.of("--key", CallRecords.KEY, "--schema", CallRecords.DDL, "--timestamp", "1000");

  static Calls write(Path folder, int rows) throws IOException {
    Path csv = folder.resolve("calls.csv");
    CallRecords.write(csv, rows, CallRecords.DEFAULT_SEED, CallRecords.Format.CSV);
    return new Calls(csv, rows);
  }

  /** Imports the file into a table of four regions. */
  <T> T importInto(T table, String... options) {
    Outcome.cairn("import", csv, table, IMPORT_OPTIONS, "--regions", 4, List.of(options))
        .assertSuccess();
    return table;
  }

  /** The fields of each record, in key order. */
  List<String[]> records() throws IOException {
    return Files.readAllLines(csv).stream().skip(1).sorted().map(line -> line.split(",")).toList();
  }
}
