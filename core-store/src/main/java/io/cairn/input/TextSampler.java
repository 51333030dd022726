package io.cairn.input;

import static java.util.stream.Collectors.toCollection;

import io.cairn.fs.Parallel;
import io.cairn.input.TextFormat.Text;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;

/**
 * Samples text files by many small windows at even steps. A few large ones would be quicker to
 * fetch, but on sorted input each window shows only one place in the key space.
 */
final class TextSampler {
  private static final int LINES_IN_WINDOW = 48;
  private static final int LEAST_WINDOW = 256;

  /** A window of fewer may hold no whole line. Where lines are long, there are fewer windows. */
  private static final int LEAST_LINES_IN_WINDOW = 3;

  /** A sample takes an eighth of the input at most, within these bounds. */
  private static final long LEAST_BYTES = 16 << 20;

  private static final long MOST_BYTES = 128 << 20;
  private static final int HEAD = 64 << 10;
  private static final int LONGEST_HEAD = 16 << 20;

  /** Compressed files are read from their start, so of more than this only some are sampled. */
  private static final long MOST_PACKED_BYTES = 2L << 30;

  private static final int LEAST_PACKED_FILES = 32;

  private interface FileSampling {
    List<Window> run() throws IOException;
  }

  private final TextFormat format;
  private final Configuration conf;
  private int windowBytes;

  TextSampler(TextFormat format, Configuration conf) {
    this.format = format;
    this.conf = conf;
  }

  List<Window> sample(List<InputFile> files, int wanted) throws IOException {
    List<InputFile> filled = files.stream().filter(file -> file.length() > 0).toList();
    if (filled.isEmpty()) {
      return List.of();
    }
    long total = filled.stream().mapToLong(InputFile::length).sum();
    LongSummaryStatistics packed =
        filled.stream().filter(this::isStreamed).mapToLong(InputFile::length).summaryStatistics();
    int line = lineBytes(Collections.max(filled, Comparator.comparingLong(InputFile::length)));
    long budget = Math.min(MOST_BYTES, Math.max(LEAST_BYTES, total / 8));
    long usual = Math.min((long) LINES_IN_WINDOW * line, budget / wanted);
    windowBytes = (int) Math.max(usual, Math.max(LEAST_WINDOW, LEAST_LINES_IN_WINDOW * line));
    int windows = (int) Math.max(1, Math.min(wanted, budget / windowBytes));
    double step = Math.max(1, (double) total / windows);
    int thinning =
        (int)
            Math.min(
                packed.getSum() / MOST_PACKED_BYTES + 1,
                packed.getCount() / LEAST_PACKED_FILES + 1);
    int streamed = 0;

    // The files lie end to end on one line, on which a window falls at every step.
    List<FileSampling> tasks = new ArrayList<>();
    long before = 0;
    for (InputFile file : filled) {
      int count = (int) (Math.ceil((before + file.length()) / step) - Math.ceil(before / step));
      before += file.length();
      boolean small = step <= 2.0 * windowBytes;
      double scale = small || file.length() >= step ? 1 : step / file.length();
      if (count == 0 && !small) {
        continue;
      }
      if (isStreamed(file)) {
        if (streamed++ % thinning == 0) {
          tasks.add(
              () ->
                  streamed(
                      file, Math.min(windows, Math.max(1, count) * thinning), scale * thinning));
        }
      } else if (small || file.length() <= 2L * windowBytes) {
        tasks.add(() -> whole(file, scale));
      } else {
        tasks.add(() -> spread(file, count, scale));
      }
    }
    return Parallel.map(tasks, FileSampling::run).stream().flatMap(List::stream).toList();
  }

  private boolean isStreamed(InputFile file) {
    return Packing.of(file) != Packing.NONE || !format.hasByteLines();
  }

  /** The mean length of the first lines, of which it reads enough to get past a header. */
  private int lineBytes(InputFile file) throws IOException {
    for (int look = HEAD; ; look *= 4) {
      byte[] head;
      try (InputStream in = format.text(new PieceStream(Piece.whole(file), conf))) {
        head = in.readNBytes(look);
      }
      int lines = 1;
      for (int at = 0; (at = TextFormat.nextLine(head, at)) >= 0; ) {
        lines++;
      }
      if (lines > 2 * LEAST_LINES_IN_WINDOW || head.length < look || look == LONGEST_HEAD) {
        return head.length / lines;
      }
    }
  }

  private List<Window> spread(InputFile file, int count, double scale) throws IOException {
    List<Window> windows = new ArrayList<>();
    double step = (double) file.length() / count;
    try (FSDataInputStream in = file.open(conf)) {
      for (int i = 0; i < count; i++) {
        long offset = (long) (i * step);
        add(windows, file, TextFormat.readAt(in, file, offset, windowBytes), i == 0, scale * step);
      }
    }
    return windows;
  }

  /**
   * The length of the text is not known ahead, so every second window goes as it turns out long.
   */
  private List<Window> streamed(InputFile file, int count, double scale) throws IOException {
    List<byte[]> kept = new ArrayList<>();
    int every = 1;
    long length = 0;
    try (InputStream in = format.text(new PieceStream(Piece.whole(file), conf))) {
      byte[] buffer = new byte[windowBytes];
      for (long block = 0, read; (read = in.readNBytes(buffer, 0, windowBytes)) > 0; block++) {
        length += read;
        if (block % every == 0) {
          kept.add(Arrays.copyOf(buffer, (int) read));
        }
        if (kept.size() == 2 * count) {
          List<byte[]> all = kept;
          kept =
              IntStream.range(0, count)
                  .mapToObj(i -> all.get(2 * i))
                  .collect(toCollection(ArrayList::new));
          every *= 2;
        }
      }
    }
    if (every == 1) {
      return whole(file, scale);
    }
    List<Window> windows = new ArrayList<>();
    for (int i = 0; i < kept.size(); i++) {
      add(windows, file, kept.get(i), i == 0, scale * length / kept.size());
    }
    return windows;
  }

  private List<Window> whole(InputFile file, double scale) {
    return List.of(new Window(file, scale, w -> format.open(Piece.whole(file), w, conf)));
  }

  /** Adds the whole records among some bytes, to stand for {@code covered} bytes of the input. */
  private void add(
      List<Window> windows, InputFile file, byte[] bytes, boolean startsFile, double covered)
      throws IOException {
    int start = startsFile ? 0 : format.findRecord(file, bytes, conf);
    int length = TextFormat.wholeLines(bytes) - start;
    if (start >= 0 && length > 0) {
      Window.Opener opener =
          wanted -> {
            InputStream in = new ByteArrayInputStream(bytes, start, length);
            return format.parse(new Text(file, in, startsFile, () -> 0), conf);
          };
      windows.add(new Window(file, covered / length, opener));
    }
  }
}
