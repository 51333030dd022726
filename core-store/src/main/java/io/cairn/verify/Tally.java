package io.cairn.verify;

import io.cairn.cell.ByteString;
import io.cairn.cell.Cell;
import io.cairn.cell.KeyRange;
import io.cairn.error.CorruptFileException;
import io.cairn.error.Findings;
import io.cairn.error.Names;
import io.cairn.fs.Parallel;
import io.cairn.hfile.HFileCheck;
import io.cairn.hfile.HFileReader;
import io.cairn.hfile.HFileSummary;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;

/** What the threads of one check have seen. */
final class Tally {
  final Findings findings = new Findings();
  private final LongAdder files = new LongAdder();
  private final LongAdder bytes = new LongAdder();
  private final LongAdder cells = new LongAdder();

  /** Checks one thing, and fails by throwing. */
  interface Check<T> {
    void run(T item) throws IOException;
  }

  <T> void checkEach(Collection<T> items, Check<T> check) throws IOException {
    Parallel.map(List.copyOf(items), item -> findings.attempt(() -> check.run(item)));
  }

  /** Checks a file in itself, and that its cells are of the family whose folder holds it. */
  static HFileSummary checkData(HFileReader file, String family, Consumer<Cell> visitor)
      throws IOException {
    ByteString name = ByteString.utf8(family);
    return HFileCheck.run(
        file,
        cell -> {
          if (!cell.family().contentEquals(name)) {
            throw new CorruptFileException(
                file.name(),
                "it has cells of the family %s, not %s"
                    .formatted(Names.quote(cell.family().toString()), Names.quote(family)));
          }
          visitor.accept(cell);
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
