package io.cairn.input;

import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.function.Predicate;
import org.apache.hadoop.conf.Configuration;

/** A way to read files as records. It travels to the tasks of a job, and threads may share it. */
public interface RecordFormat extends Serializable {
  /**
   * Cuts a file into pieces of about this many bytes, where it can be cut. A cut in a text file is
   * a guess: it is right unless reading the piece before it ends in {@link
   * BrokenInputException#endsInsideRecord}.
   */
  List<Piece> cut(InputFile file, long pieceBytes, Configuration conf) throws IOException;

  /** A piece as one of about this many of its bytes and the rest, if that takes no reading. */
  default List<Piece> divide(Piece piece, long bytes) {
    return List.of(piece);
  }

  /** Reads a piece. Fields whose names are not wanted may be left out. */
  Records open(Piece piece, Predicate<String> wanted, Configuration conf) throws IOException;

  /** Spreads about this many windows evenly over the input; a small input is taken whole. */
  List<Window> sample(List<InputFile> files, int windows, Configuration conf) throws IOException;

  /** Whether all records of a file have the same fields. */
  boolean hasFixedFields();

  /** Whether the files state their fields' types. */
  default boolean hasTypes() {
    return false;
  }

  /** What messages call the position of a record. */
  default String positionName() {
    return "line";
  }

  /** The suffix for a file of this format's {@link Records#original} records. */
  String rejectSuffix();
}
