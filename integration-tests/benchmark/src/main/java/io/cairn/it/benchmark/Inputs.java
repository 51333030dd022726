package io.cairn.it.benchmark;

import io.cairn.cli.demo.CallRecords;
import io.cairn.cli.demo.CallRecords.Format;
import io.cairn.it.MiniHBase;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** The rows of {@code calls} in each form that a suite starts from. */
record Inputs(Workspace workspace, long rows) {
  /** Enough to put rows into every region. */
  static final long FEWEST_ROWS = 1000;

  static final String FAMILY = "d";
  static final List<String> QUALIFIERS = CallRecords.COLUMNS.stream().skip(1).toList();

  /** Callers' numbers are spread evenly from 13000000000 to 20000000000. */
  static final List<String> SPLITS = List.of("1475", "1650", "1825");

  Path text(Format format) throws IOException, InterruptedException {
    return workspace.input(
        "calls-" + rows + "." + format.name().toLowerCase(Locale.ROOT),
        file -> CallRecords.write(file, rows, CallRecords.DEFAULT_SEED, format));
  }

  Tsv tsv() throws IOException, InterruptedException {
    return new Tsv("importtsv-" + rows, text(Format.TSV), QUALIFIERS, false);
  }

  Path snapshot(CallSnapshot snapshot) throws IOException, InterruptedException {
    Path home =
        workspace.input("hbase-" + rows, folder -> SnapshotMaker.make(text(Format.TSV), folder));
    return MiniHBase.snapshotFolder(home, snapshot.toString());
  }

  /** The hbase-spark mapping of the columns, with a suffix that says how values are encoded. */
  static String mapping(String suffix) {
    return List.of(CallRecords.DDL.split(", ")).stream()
        .map(
            column -> {
              String name = column.split(" ")[0];
              return column
                  + (name.equals(CallRecords.KEY) ? " :key" : " " + FAMILY + ":" + name + suffix);
            })
        .collect(Collectors.joining(", "));
  }
}
