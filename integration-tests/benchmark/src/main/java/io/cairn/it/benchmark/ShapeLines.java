package io.cairn.it.benchmark;

import com.google.common.hash.Hashing;
import io.cairn.cli.demo.CallRecords;
import io.cairn.cli.demo.CallRecords.Format;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Writes the rows of a {@link Shape} as tab-separated text. Most are made from as many calls. */
interface ShapeLines {
  /** A vocabulary whose text compresses about as well as prose does. */
  List<String> WORDS = words(new Random(1));

  String SITE = "https://billing.example.org/archive/2024/customers/by-number/";
  List<String> LONG_KEY_SPLITS = Inputs.SPLITS.stream().map(split -> SITE + split).toList();

  /** URLs. All share their first 61 bytes, and the 20 calls of a number their first 187. */
  ShapeLines LONG_KEYS =
      fromCalls(
          (call, random) -> {
            String number = call.substring(0, call.indexOf('_'));
            String path = prose(112, new Random(Long.parseLong(number))).replace(' ', '-');
            return SITE + number + '/' + path + '/' + call.substring(number.length());
          });

  ShapeLines SKEWED =
      fromCalls((call, random) -> random.nextBoolean() ? "17000000000_" + call : call);

  void write(Inputs inputs, long rows, Path file) throws IOException, InterruptedException;

  static void calls(Inputs unused, long rows, Path file) throws IOException {
    CallRecords.write(file, rows, CallRecords.DEFAULT_SEED, Format.TSV);
  }

  /** A phone number and one digit. The hash of an int is a permutation, so no key repeats. */
  static void tiny(Inputs unused, long rows, Path file) throws IOException {
    Random random = new Random(1);
    Stream<String> lines =
        LongStream.range(0, rows)
            .map(row -> Hashing.murmur3_32().hashInt((int) row).padToLong())
            .mapToObj(hash -> (13_000_000_000L + hash * 13 / 8) + "\t" + random.nextInt(10));
    writeAll(lines, file);
  }

  /** About one field in ten holds a number. */
  static ShapeLines sparse(int columns) {
    return fromCalls(
        (call, random) -> {
          StringBuilder line = new StringBuilder(key(call));
          int surelyFilled = random.nextInt(columns);
          for (int column = 0; column < columns; column++) {
            line.append('\t');
            if (column == surelyFilled || random.nextInt(11) == 0) {
              line.append(random.nextInt(1_000_000));
            }
          }
          return line.toString();
        });
  }

  static ShapeLines text(int bytes) {
    return fromCalls((call, random) -> key(call) + '\t' + prose(bytes, random));
  }

  private static ShapeLines fromCalls(BiFunction<String, Random, String> line) {
    return (inputs, rows, file) -> {
      Random random = new Random(1);
      try (Stream<String> calls = Files.lines(inputs.withRows(rows).text(Format.TSV))) {
        writeAll(calls.map(call -> line.apply(call, random)), file);
      }
    };
  }

  private static void writeAll(Stream<String> lines, Path file) throws IOException {
    try (Writer out = Files.newBufferedWriter(file)) {
      for (Iterator<String> each = lines.iterator(); each.hasNext(); ) {
        out.append(each.next()).append('\n');
      }
    }
  }

  private static String key(String call) {
    return call.substring(0, call.indexOf('\t'));
  }

  private static String prose(int bytes, Random random) {
    StringBuilder text = new StringBuilder();
    while (text.length() < bytes) {
      text.append(WORDS.get(random.nextInt(1 + random.nextInt(WORDS.size())))).append(' ');
    }
    return text.substring(0, bytes);
  }

  private static List<String> words(Random random) {
    return IntStream.range(0, 2000)
        .mapToObj(word -> random.ints(2 + random.nextInt(8), 'a', 'z' + 1).toArray())
        .map(letters -> new String(letters, 0, letters.length))
        .toList();
  }
}
