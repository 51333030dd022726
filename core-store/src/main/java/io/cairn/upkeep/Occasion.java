package io.cairn.upkeep;

/** Why regions are looked at, which decides how readily they are compacted. */
public enum Occasion {
  /** The embedded store has flushed, or time has passed: by file count, size ratio and age. */
  FLUSH,
  /** A load or a Spark write has committed: also by how much of a region lies over the rest. */
  BULK_WRITE,
  /** A user has asked: the same, but two files are enough. */
  MINOR,
  /** A user has asked for all files to be rewritten. */
  MAJOR
}
