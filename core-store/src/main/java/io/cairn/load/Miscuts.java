package io.cairn.load;

import io.cairn.input.InputFile;
import io.cairn.input.Piece;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Takes back cuts that have proved to lie inside a record. A run finds only the first of them, and
 * then has to be repeated. So a file's second wrong cut ends the trust in its later ones, and wrong
 * cuts in a few files end the trust in all: the number of runs does not grow with the input.
 */
final class Miscuts {
  private static final int MOST_FILES = 3;

  private final Set<InputFile> files = new HashSet<>();

  /** The pieces for the next run, after the one with this number has ended inside a record. */
  List<Piece> mend(List<Piece> pieces, int number) {
    InputFile file = pieces.get(number).file();
    boolean again = !files.add(file);
    List<Piece> mended = new ArrayList<>(pieces.subList(0, number));
    mended.add(pieces.get(number).join(pieces.get(number + 1)));
    for (Piece piece : pieces.subList(number + 2, pieces.size())) {
      boolean doubted = files.size() >= MOST_FILES || (again && piece.file().equals(file));
      mended.add(
          doubted && piece.start() > 0 ? mended.remove(mended.size() - 1).join(piece) : piece);
    }
    return mended;
  }
}
