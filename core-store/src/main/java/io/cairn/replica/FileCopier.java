package io.cairn.replica;

import io.cairn.error.CorruptFileException;
import io.cairn.error.Failures;
import io.cairn.fs.AppendFile;
import io.cairn.fs.DurableFiles;
import io.cairn.fs.FileSystems;
import io.cairn.fs.Meter;
import io.cairn.fs.Parallel;
import io.cairn.fs.Renames;
import io.cairn.table.TableLog;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Collection;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.DoubleConsumer;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Copies files of one table into another, durably, and counts what it has written. */
final class FileCopier {
  private static final int BUFFER_SIZE = 1 << 20;

  private final TableLog from;
  private final TableLog to;
  private final FileSystem fs;
  private final LongAdder files = new LongAdder();
  private final LongAdder fileBytes = new LongAdder();
  private long logBytes;

  FileCopier(TableLog from, TableLog to) {
    this.from = from;
    this.to = to;
    this.fs = to.fs();
  }

  long files() {
    return files.sum();
  }

  long fileBytes() {
    return fileBytes.sum();
  }

  long logBytes() {
    return logBytes;
  }

  /** The place of one of the source's files in the other table. */
  Path placeOf(Path file) {
    return file.equals(from.layout().root())
        ? to.layout().root()
        : FileSystems.child(placeOf(file.getParent()), file.getName());
  }

  /** Copies those that are absent. Each goes through a draft, so one that is there is whole. */
  void copyMissing(List<Path> sources, Path drafts, DoubleConsumer progress) throws IOException {
    Meter meter = new Meter(sources.size(), progress);
    Parallel.map(
        sources,
        source -> {
          Path place = placeOf(source);
          DoubleConsumer done = meter.piece(1);
          if (!fs.exists(place)) {
            Path draft = FileSystems.child(drafts, UUID.randomUUID().toString());
            copy(source, draft, done);
            DurableFiles.createDirectories(fs, place.getParent());
            Renames.move(fs, draft, place);
          }
          done.accept(1);
          return place;
        });
    syncFoldersOf(sources.stream().map(this::placeOf).toList());
  }

  /** Files never change, so two tables on one local disk can share them by hard links. */
  void linkOrCopy(Path source, Path target) throws IOException {
    DurableFiles.createDirectories(fs, target.getParent());
    if (!DurableFiles.link(from.fs(), source, fs, target)) {
      copy(source, target, done -> {});
    }
  }

  private void copy(Path source, Path target, DoubleConsumer done) throws IOException {
    long length = from.fs().getFileStatus(source).getLen();
    if (!DurableFiles.copyLocal(from.fs(), source, fs, target, done)) {
      try (OutputStream out = DurableFiles.create(fs, target)) {
        transfer(source, 0, length, out, done);
      }
    }
    fileBytes.add(length);
    files.increment();
  }

  /**
   * Lengthens the copy of a log file, of which readers may be using the first {@code held} bytes.
   */
  void extend(Path source, long held, long end) throws IOException {
    Path place = placeOf(source);
    logBytes += end - held;
    if (held == 0) {
      FileSystems.delete(fs, place);
      try (OutputStream out = DurableFiles.create(fs, place)) {
        transfer(source, 0, end, out, done -> {});
      }
      syncFoldersOf(List.of(place));
      return;
    } else if (FileSystems.isObjectStore(fs)) {
      replaceObject(source, end, place);
      return;
    }
    // An interrupted copy may have left the file open, with a tail that cannot be trusted.
    AppendFile.seal(fs, place);
    long length = fs.getFileStatus(place).getLen();
    if (length < held) {
      throw new CorruptFileException(FileSystems.display(place), "it is cut short");
    } else if (length > held && !fs.truncate(place, held)) {
      AppendFile.seal(fs, place);
    }
    try (OutputStream out = DurableFiles.append(fs, place)) {
      transfer(source, held, end, out, done -> {});
    }
  }

  /** An object cannot grow. It is written when it is closed, so all is read before that. */
  private void replaceObject(Path source, long end, Path place) throws IOException {
    ByteArrayOutputStream whole = new ByteArrayOutputStream();
    transfer(source, 0, end, whole, done -> {});
    try (OutputStream out = fs.create(place, true)) {
      whole.writeTo(out);
    }
  }

  private void transfer(Path source, long start, long end, OutputStream out, DoubleConsumer done)
      throws IOException {
    byte[] buffer = new byte[(int) Math.min(BUFFER_SIZE, end - start)];
    try (FSDataInputStream in = from.fs().open(source)) {
      in.seek(start);
      for (long left = end - start; left > 0; ) {
        Failures.stopIfInterrupted();
        int count = in.read(buffer, 0, (int) Math.min(buffer.length, left));
        if (count < 0) {
          throw new CorruptFileException(FileSystems.display(source), "it is cut short");
        }
        out.write(buffer, 0, count);
        left -= count;
        done.accept(1 - (double) left / (end - start));
      }
    }
  }

  void syncFoldersOf(Collection<Path> places) throws IOException {
    for (Path folder : places.stream().map(Path::getParent).distinct().toList()) {
      DurableFiles.syncDirectory(fs, folder);
    }
  }
}
