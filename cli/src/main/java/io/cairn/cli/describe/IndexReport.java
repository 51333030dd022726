package io.cairn.cli.describe;

import io.cairn.cli.print.Report;
import io.cairn.cli.print.Report.Figure;
import io.cairn.upkeep.IndexStatus;
import java.io.IOException;
import java.util.List;

/** A table's secondary indexes, and how far they are built. */
public final class IndexReport {
  private IndexReport() {}

  public static void print(List<IndexStatus> indexes, Report report) throws IOException {
    report.table(
        List.of("index", "files", "entries", "size"),
        indexes.stream()
            .map(
                index ->
                    List.of(
                        index.column(),
                        index.indexedFiles() + " of " + index.files(),
                        index.entries(),
                        Figure.size(index.bytes())))
            .toList());
  }
}
