package io.cairn.it.benchmark;

import io.cairn.cli.Main;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A typed table with the cells of a {@link ShapeSnapshot}, in as many files. */
record ShapeTable(Inputs inputs, Tsv tsv, Layout layout) {
  static Path of(Inputs inputs, Tsv tsv, Layout layout) throws IOException, InterruptedException {
    return inputs
        .workspace()
        .input(
            "table-" + tsv.name() + "-" + layout.local(),
            new ShapeTable(inputs, tsv, layout.local())::make);
  }

  private void make(Path table) throws IOException, InterruptedException {
    for (int file = 0; file < layout.files; file++) {
      for (int age = layout.versions - 1; age >= 0; age--) {
        List<Object> arguments = new ArrayList<>(Load.CSV.arguments(tsv, part(file, age), table));
        arguments.add("--auto-compact=" + (layout == Layout.COMPACTED));
        arguments.add("--versions=" + layout.versions);
        arguments.add("--timestamp=" + Layout.timestamp(age));
        cairn(arguments);
      }
    }
    if (layout.versions > 1) {
      cairn(List.of("compact", table, "--major"));
      cairn(List.of("vacuum", table, "--retention=0"));
    }
    if (layout == Layout.DELETED) {
      String relation = Inputs.relation("cairn", table);
      inputs.sql("delete", "DELETE FROM " + relation + " WHERE " + Layout.IS_DELETED);
    }
  }

  /** The lines of one file, as they were at some age. */
  private Path part(int file, int age) throws IOException {
    if (layout.files == 1 && age == 0) {
      return tsv.file();
    }
    Path part = inputs.workspace().scratch("part.tsv");
    try (BufferedReader in = Files.newBufferedReader(tsv.file());
        Writer out = Files.newBufferedWriter(part)) {
      long number = 0;
      for (String line; (line = in.readLine()) != null; number++) {
        if (number % layout.files == file) {
          out.append(String.join("\t", tsv.fields(line, age))).append('\n');
        }
      }
    }
    return part;
  }

  private static void cairn(List<?> arguments) {
    String[] words = arguments.stream().map(Object::toString).toArray(String[]::new);
    if (Main.run(words, OutputStream.nullOutputStream(), System.err) != 0) {
      throw new BenchmarkFailure("cairn " + String.join(" ", words) + " failed");
    }
  }
}
