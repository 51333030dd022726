package io.cairn.load;

import java.io.IOException;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;

/** What an engine gives to one attempt at a task. */
public interface Task {
  /** What tasks count, for the engine's own display. */
  enum Counter {
    RECORDS_READ,
    RECORDS_REJECTED,
    ROWS_WRITTEN,
    DUPLICATES,
    FILES_WRITTEN,
    BYTES_WRITTEN
  }

  Configuration conf();

  Scratch scratch();

  /** A folder on a local disk, for files that the task deletes itself. */
  Path spillDirectory() throws IOException;

  /** Shows that the task is alive; a reader also says how far it is, from 0 to 1. */
  void progress(double done);

  void count(Counter counter, long amount);
}
