package io.cairn.load;

import io.cairn.cell.ByteString;
import io.cairn.load.Destination.Staged;
import io.cairn.table.NewFile;
import io.cairn.write.DuplicateKeyException;
import io.cairn.write.RegionWriter;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What one writer made.
 *
 * @param directory the scratch folder that holds its files
 * @param conflict what stopped it
 */
record WriteReport(
    String directory,
    List<NewFile> files,
    long rows,
    long duplicates,
    @Nullable DuplicateKeyException conflict)
    implements Serializable {

  static String newDirectory() {
    return "files/" + Scratch.uniqueName();
  }

  void post(int writer, Task task) throws IOException {
    task.scratch().post("written/" + writer, this);
    task.count(Task.Counter.ROWS_WRITTEN, rows);
    task.count(Task.Counter.DUPLICATES, duplicates);
    task.count(Task.Counter.FILES_WRITTEN, files.size());
    task.count(
        Task.Counter.BYTES_WRITTEN, files.stream().mapToLong(f -> f.summary().length()).sum());
  }

  /** The files with their paths, each replacing the columns that are given for its family. */
  List<Staged> staged(Scratch scratch, Function<String, List<ByteString>> replaced) {
    return files.stream()
        .map(
            file ->
                new Staged(
                    RegionWriter.path(scratch.path(directory), file.family(), file.name()),
                    file.replacing(replaced.apply(file.family()))))
        .toList();
  }

  static WriteReport read(int writer, Scratch scratch) throws IOException {
    return scratch.read("written/" + writer, WriteReport.class);
  }
}
