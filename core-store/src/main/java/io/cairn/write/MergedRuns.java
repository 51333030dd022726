package io.cairn.write;

import io.cairn.cell.KeyRange;
import io.cairn.fs.PositionedInput;
import java.io.Closeable;
import java.io.IOException;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** The rows that some runs have in a key range, in order. It has one file of each run open. */
public final class MergedRuns implements RowSource, Closeable {
  private final FileSystem fs;
  private final KeyRange range;
  private final int readBytes;
  private final Set<PositionedInput> open = new HashSet<>();
  private final RowSource merged;
  private boolean started;

  public MergedRuns(FileSystem fs, List<Run> runs, KeyRange range, int readBytes) {
    this.fs = fs;
    this.range = range;
    this.readBytes = readBytes;
    this.merged = RunMerge.of(runs.stream().map(Chain::new).toList());
  }

  @Override
  public @Nullable PackedRow next() throws IOException {
    PackedRow row = merged.next();
    while (!started && row != null && row.key().compare(range.start()) < 0) {
      row = merged.next();
    }
    started = true;
    return row == null || range.endsBefore(row.key()) ? null : row;
  }

  private RunReader read(RunFile file) throws IOException {
    PositionedInput input = file.open(fs);
    open.add(input);
    RunFile.Span span = file.find(range, input);
    // A short file is closed after its one read, so any number of those can be merged.
    RunReader.Input closing =
        (position, into, offset, count) -> {
          input.readFully(position, into, offset, count);
          if (position + count == span.end()) {
            open.remove(input);
            input.close();
          }
        };
    return new RunReader(input.name(), closing, span.start(), span.end(), readBytes);
  }

  @Override
  public void close() {
    open.forEach(IOUtils::closeStream);
    open.clear();
  }

  /** Reads a run's files in turn. */
  private final class Chain implements RowSource {
    private final Iterator<RunFile> files;
    private @Nullable RunReader reader;

    Chain(Run run) {
      this.files = run.files().stream().filter(file -> file.keys().overlaps(range)).iterator();
    }

    @Override
    public @Nullable PackedRow next() throws IOException {
      PackedRow row = reader == null ? null : reader.next();
      while (row == null && files.hasNext()) {
        reader = read(files.next());
        row = reader.next();
      }
      return row;
    }
  }
}
