package io.cairn.input;

import java.io.Serializable;

/**
 * A run of whole records in one file.
 *
 * @param start a byte offset in a text file, a row number in a Parquet file
 * @param end in the same unit and exclusive, or {@link #TO_THE_END}
 * @param offset about where its bytes begin in the file
 * @param size about how many bytes it takes
 */
public record Piece(InputFile file, long start, long end, long offset, long size)
    implements Serializable {
  static final long TO_THE_END = Long.MAX_VALUE;

  public static Piece whole(InputFile file) {
    return new Piece(file, 0, TO_THE_END, 0, file.length());
  }

  public boolean isLast() {
    return end == TO_THE_END;
  }

  /** This piece together with the one that follows it in its file. */
  public Piece join(Piece next) {
    return new Piece(file, start, next.end, offset, size + next.size);
  }
}
