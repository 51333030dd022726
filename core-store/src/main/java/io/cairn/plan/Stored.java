package io.cairn.plan;

import java.util.List;
import org.apache.hadoop.fs.Path;

/** A file, as far as a scheduler cares. */
public interface Stored {
  /** Where the file may be, the likeliest place first. One that stands for a log is nowhere. */
  List<Path> locations();

  /** The length of the whole file. */
  long length();
}
