package io.cairn.write;

import io.cairn.cell.KeyRange;
import java.io.Serializable;
import java.util.List;

/** Files of sorted rows, in key order and with no key in two of them. */
public record Run(List<RunFile> files) implements Serializable {
  /** As few runs as hold the files. Input that came sorted makes one, however large it is. */
  public static List<Run> of(List<RunFile> files) {
    return KeyRange.intoRuns(files, RunFile::keys).stream().map(Run::new).toList();
  }

  public static List<RunFile> files(List<Run> runs) {
    return runs.stream().flatMap(run -> run.files().stream()).toList();
  }

  public static long bytes(List<Run> runs) {
    return runs.stream().mapToLong(Run::bytes).sum();
  }

  long bytes() {
    return files.stream().mapToLong(RunFile::rowBytes).sum();
  }

  /** The memory that reading it takes, so many bytes at a time. */
  long bufferBytes(int readBytes) {
    int longestRow = files.stream().mapToInt(RunFile::longestRow).max().orElse(0);
    return Math.min(bytes(), Math.max(readBytes, longestRow));
  }
}
