package io.cairn.log;

import io.cairn.error.Names;
import io.cairn.fs.FileIds;
import java.io.Serializable;

/**
 * The part of a log file that counts.
 *
 * @param start where the first record begins that is not in an HFile yet
 * @param end where the last record ends, or {@link #OPEN} while a writer may add more
 */
public record Segment(String name, long start, long end) implements Serializable {
  public static final long OPEN = -1;

  static final String SUFFIX = ".log";

  public Segment {
    if (!isName(name) || start < 0 || (end != OPEN && end < start)) {
      throw new IllegalArgumentException(
          "%s from %d to %d is no part of a log".formatted(Names.quote(name), start, end));
    }
  }

  /** Whether Cairn could have given a log file this name. */
  static boolean isName(String name) {
    return FileIds.isId(name, SUFFIX);
  }

  public boolean isOpen() {
    return end == OPEN;
  }

  public Segment from(long offset) {
    return new Segment(name, offset, end);
  }

  public Segment upTo(long offset) {
    return new Segment(name, start, offset);
  }
}
