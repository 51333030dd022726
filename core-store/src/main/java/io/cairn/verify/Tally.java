package io.cairn.verify;

import io.cairn.cell.ByteString;
import io.cairn.cell.Cell;
import io.cairn.cell.KeyRange;
import io.cairn.error.CorruptFileException;
import io.cairn.error.Findings;
import io.cairn.error.Names;
import io.cairn.fs.Meter;
import io.cairn.fs.Parallel;
import io.cairn.hfile.HFileCheck;
import io.cairn.hfile.HFileReader;
import io.cairn.hfile.HFileSummary;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import java.util.function.ToLongFunction;

/** What the threads of one check have seen. */
final class Tally {
  private static final int CELLS_BETWEEN_SIGNS = 1 << 16;

  final Findings findings = new Findings();
  private final LongAdder files = new LongAdder();
  private final LongAdder bytes = new LongAdder();
  private final LongAdder cells = new LongAdder();
  private final DoubleConsumer progress;

  Tally(DoubleConsumer progress) {
    this.progress = progress;
  }

  /** Checks one thing, and fails by throwing. It may tell how much of that is done. */
  interface Check<T> {
    void run(T item, DoubleConsumer done) throws IOException;
  }

  <T> void checkEach(Collection<T> items, ToLongFunction<T> size, Check<T> check)
      throws IOException {
    Meter meter = new Meter((double) items.stream().mapToLong(size).sum(), progress);
    Parallel.map(
        List.copyOf(items),
        item -> {
          DoubleConsumer done = meter.piece((double) size.applyAsLong(item));
          boolean sound = findings.attempt(() -> check.run(item, done));
          done.accept(1);
          return sound;
        });
  }

  /** Checks a file in itself, and that its cells are of the family whose folder holds it. */
  static HFileSummary checkData(
      HFileReader file, String family, Consumer<Cell> visitor, DoubleConsumer done)
      throws IOException {
    ByteString name = ByteString.utf8(family);
    long[] seen = {0};
    return HFileCheck.run(
        file,
        cell -> {
          // The file's own check holds all other cells to the family of the first.
          if (seen[0] == 0 && !cell.family().contentEquals(name)) {
            throw new CorruptFileException(
                file.name(),
                "it has cells of the family %s, not %s"
                    .formatted(Names.quote(cell.family().toString()), Names.quote(family)));
          }
          visitor.accept(cell);
          if (++seen[0] % CELLS_BETWEEN_SIGNS == 0) {
            done.accept((double) seen[0] / file.cellCount());
          }
        });
  }

  /** Fails unless a file is as it is on record. */
  static void compare(HFileReader file, String what, Object found, Object recorded) {
    if (!found.equals(recorded)) {
      throw new CorruptFileException(
          file.name(), "its %s is %s, but %s is on record".formatted(what, found, recorded));
    }
  }

  /** Fails unless a file's rows all lie in a range. */
  static void requireWithin(HFileReader file, KeyRange range) {
    KeyRange rows = KeyRange.closed(file.firstRow(), file.lastRow());
    if (file.cellCount() != 0 && !range.intersect(rows).equals(rows)) {
      throw new CorruptFileException(
          file.name(), "it has the rows %s, but only %s are on record".formatted(rows, range));
    }
  }

  void addSound(long fileBytes, long fileCells) {
    files.increment();
    bytes.add(fileBytes);
    cells.add(fileCells);
  }

  Verification result(String description, long versions) {
    return new Verification(
        description, versions, files.sum(), bytes.sum(), cells.sum(), findings.messages());
  }
}
