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
import org.apache.hbase.thirdparty.com.google.common.io.Closer;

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
    for (int age = layout.versions - 1; age >= 0; age--) {
      for (Path part : parts(age)) {
        List<Object> arguments = new ArrayList<>(Load.CSV.arguments(tsv, part, table));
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

  /** The lines for each file, as they were at some age. */
  private List<Path> parts(int age) throws IOException {
    if (layout.files == 1 && age == 0) {
      return List.of(tsv.file());
    }
    List<Path> parts = new ArrayList<>();
    List<Writer> writers = new ArrayList<>();
    try (Closer closer = Closer.create()) {
      for (int file = 0; file < layout.files; file++) {
        parts.add(inputs.workspace().scratch("part-" + file + ".tsv"));
        writers.add(closer.register(Files.newBufferedWriter(parts.get(file))));
      }
      BufferedReader in = closer.register(Files.newBufferedReader(tsv.file()));
      int file = 0;
      for (String line; (line = in.readLine()) != null; file = (file + 1) % layout.files) {
        writers.get(file).write(String.join("\t", tsv.fields(line, age)) + "\n");
      }
    }
    return parts;
  }

  private static void cairn(List<?> arguments) {
    String[] words = arguments.stream().map(Object::toString).toArray(String[]::new);
    if (Main.run(words, OutputStream.nullOutputStream(), System.err) != 0) {
      throw new BenchmarkFailure("cairn " + String.join(" ", words) + " failed");
    }
  }
}
