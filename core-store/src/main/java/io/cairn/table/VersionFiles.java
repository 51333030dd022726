package io.cairn.table;

import io.cairn.error.CorruptFileException;
import io.cairn.error.UsageException;
import io.cairn.fs.FileSystems;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Reads a table's version files, and adds them up to versions. */
record VersionFiles(FileSystem fs, TableLayout layout) {
  /** What a file holds, and the checksum by which it is known again. */
  record Stored(Delta delta, String checksum) {}

  /** Null if there is no such file. */
  @Nullable Stored find(long number) throws IOException {
    return find(layout.version(number), number);
  }

  @Nullable Stored find(Path file, long number) throws IOException {
    byte[] bytes = bytesOf(file);
    if (bytes == null) {
      return null;
    }
    Delta delta = VersionFile.decode(bytes, FileSystems.display(file));
    if (delta.commit().version() != number) {
      throw new CorruptFileException(
          FileSystems.display(file), "it holds version " + delta.commit().version());
    }
    return new Stored(delta, VersionFile.checksumOf(bytes));
  }

  Delta read(long number) throws IOException {
    Stored stored = find(number);
    if (stored == null) {
      throw missing(number);
    }
    return stored.delta();
  }

  /** Whether the file with this number is still the one that had this checksum. */
  boolean holds(long number, String checksum) throws IOException {
    byte[] start = readUpTo(layout.version(number), VersionFile.FIRST_LINE_LENGTH);
    return start != null && VersionFile.checksumOf(start).equals(checksum);
  }

  /** The version that a delta makes of those before it, back to the nearest checkpoint. */
  TableVersion load(Delta last) throws IOException {
    Deque<Delta> deltas = new ArrayDeque<>(List.of(last));
    while (!deltas.getFirst().isCheckpoint()) {
      deltas.addFirst(read(deltas.getFirst().commit().version() - 1));
    }
    TableVersion version = apply(deltas.removeFirst(), null);
    for (Delta delta : deltas) {
      version = apply(delta, version);
    }
    return version;
  }

  TableVersion apply(Delta delta, @Nullable TableVersion base) {
    String name = FileSystems.display(layout.version(delta.commit().version()));
    if (base != null && !base.commit().id().equals(delta.parentId())) {
      throw new CorruptFileException(name, "it does not follow from the version before it");
    }
    TableVersion version = delta.applyTo(base);
    try {
      delta.added().forEach(slice -> version.descriptor().family(slice.file().family()));
    } catch (UsageException e) {
      throw new CorruptFileException(name, "it has an " + e.getMessage(), e);
    }
    return version;
  }

  /** The numbers of all the version files in a folder, ascending. */
  long[] numbersIn(Path folder) throws IOException {
    return Arrays.stream(FileSystems.list(fs, folder))
        .flatMapToLong(file -> TableLayout.versionNumber(file.getPath()).stream())
        .sorted()
        .toArray();
  }

  CorruptFileException missing(long number) {
    return new CorruptFileException(
        "table " + layout, FileSystems.display(layout.version(number)) + " is missing");
  }

  /** Null if there is no such file. */
  byte @Nullable [] bytesOf(Path file) throws IOException {
    return readUpTo(file, Integer.MAX_VALUE);
  }

  private byte @Nullable [] readUpTo(Path file, int count) throws IOException {
    // A local file that may not be read is reported as missing, as is one made a moment later.
    for (int attempt = 0; ; attempt++) {
      try (InputStream in = fs.open(file)) {
        return in.readNBytes(count);
      } catch (FileNotFoundException e) {
        if (!fs.exists(file)) {
          return null;
        }
        if (attempt > 0) {
          throw e;
        }
      }
    }
  }
}
