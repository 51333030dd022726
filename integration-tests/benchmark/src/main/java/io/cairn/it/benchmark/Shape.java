package io.cairn.it.benchmark;

import io.cairn.cli.demo.CallRecords.Format;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.IntStream;

/** Inputs unlike {@code calls}. Each is made from its first lines, and so fits its regions. */
enum Shape {
  SPARSE("100 sparse columns", 5) {
    @Override
    List<String> qualifiers() {
      return IntStream.range(0, 100).mapToObj(column -> "c" + column).toList();
    }

    @Override
    String line(String call, Random random) {
      StringBuilder line = new StringBuilder(key(call));
      int surelyFilled = random.nextInt(100);
      for (int column = 0; column < 100; column++) {
        line.append('\t');
        if (column == surelyFilled || random.nextInt(11) == 0) {
          line.append(random.nextInt(1_000_000));
        }
      }
      return line.toString();
    }
  },

  LARGE("1 KB values", 8) {
    @Override
    List<String> qualifiers() {
      return List.of("text");
    }

    @Override
    String line(String call, Random random) {
      StringBuilder text = new StringBuilder();
      while (text.length() < 1024) {
        text.append(WORDS.get(random.nextInt(1 + random.nextInt(WORDS.size())))).append(' ');
      }
      return key(call) + '\t' + text.substring(0, 1024);
    }
  },

  SKEWED("half under one prefix", 2) {
    @Override
    List<String> qualifiers() {
      return Inputs.QUALIFIERS;
    }

    @Override
    String line(String call, Random random) {
      return random.nextBoolean() ? "17000000000_" + call : call;
    }
  };

  private static final List<String> WORDS = words(new Random(1));

  final String description;

  /** Chosen so that the peer takes about as long over each shape. */
  private final int callsForRow;

  Shape(String description, int callsForRow) {
    this.description = description;
    this.callsForRow = callsForRow;
  }

  abstract List<String> qualifiers();

  abstract String line(String call, Random random);

  Tsv tsv(Inputs inputs) throws IOException, InterruptedException {
    String name = name().toLowerCase(Locale.ROOT);
    long rows = inputs.rows() / callsForRow;
    Path file =
        inputs
            .workspace()
            .input(name + "-" + rows + ".tsv", path -> write(inputs.text(Format.TSV), rows, path));
    return new Tsv(name, file, qualifiers(), this == SPARSE);
  }

  private void write(Path calls, long rows, Path file) throws IOException {
    Random random = new Random(1);
    try (BufferedReader in = Files.newBufferedReader(calls);
        Writer out = Files.newBufferedWriter(file)) {
      for (long row = 0; row < rows; row++) {
        out.append(line(in.readLine(), random)).append('\n');
      }
    }
  }

  private static String key(String call) {
    return call.substring(0, call.indexOf('\t'));
  }

  /** A vocabulary whose text compresses about as well as prose does. */
  private static List<String> words(Random random) {
    return IntStream.range(0, 2000)
        .mapToObj(word -> random.ints(2 + random.nextInt(8), 'a', 'z' + 1).toArray())
        .map(letters -> new String(letters, 0, letters.length))
        .toList();
  }
}
