package io.cairn.hfile;

import io.cairn.error.CorruptFileException;
import io.cairn.fs.PositionedInput;

/** Bytes that break the format, found by code that does not know where they came from. */
final class MalformedException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  MalformedException(String problem) {
    super(problem);
  }

  MalformedException(String problem, Throwable cause) {
    super(problem, cause);
  }

  /** Names the place of a failure: one of these, or a length that led out of an array. */
  static CorruptFileException inBlock(PositionedInput file, long offset, RuntimeException cause) {
    String problem = cause instanceof MalformedException ? cause.getMessage() : "has a bad length";
    return new CorruptFileException(
        file.name(), "the block at offset " + offset + " " + problem, cause);
  }
}
