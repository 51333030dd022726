package io.cairn.load;

import io.cairn.fs.FileSystems;
import io.cairn.fs.Parallel;
import io.cairn.input.InputFile;
import io.cairn.input.Piece;
import io.cairn.input.RecordFormat;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.BlockLocation;

/**
 * The input as numbered pieces, in order, shared out among readers: a large file has several
 * readers, and small files share one.
 *
 * @param firstPieces the first piece of each share, and then the number of pieces
 */
record Pieces(
    List<Piece> list, List<Integer> firstPieces, List<Work.Share> shares, long mostSentBytes)
    implements Serializable {

  /** What opening a file costs, as a number of bytes to read. */
  private static final long OPENING_BYTES = 64 << 10;

  static List<Piece> cut(
      RecordFormat format, List<InputFile> files, long pieceBytes, Configuration conf)
      throws IOException {
    List<InputFile> filled = files.stream().filter(file -> file.length() > 0).toList();
    return Parallel.map(filled, file -> format.cut(file, pieceBytes, conf)).stream()
        .flatMap(List::stream)
        .toList();
  }

  /**
   * @param growth how many bytes are sent for each that is read
   */
  static Pieces share(List<Piece> pieces, long shareBytes, double growth, Configuration conf)
      throws IOException {
    List<Integer> firstPieces = new ArrayList<>();
    List<Work.Share> shares = new ArrayList<>();
    long largest = 0;
    for (int next = 0; next < pieces.size(); ) {
      Piece first = pieces.get(next);
      firstPieces.add(next++);
      long bytes = first.size();
      while (next < pieces.size()
          && bytes + pieces.get(next).size() + OPENING_BYTES <= shareBytes) {
        bytes += pieces.get(next++).size() + OPENING_BYTES;
      }
      shares.add(new Work.Share(bytes, hosts(first, conf)));
      largest = Math.max(largest, bytes);
    }
    firstPieces.add(pieces.size());
    return new Pieces(pieces, firstPieces, shares, (long) (largest * growth));
  }

  private static List<String> hosts(Piece piece, Configuration conf) throws IOException {
    InputFile file = piece.file();
    BlockLocation[] blocks =
        FileSystems.of(file.path(), conf)
            .getFileBlockLocations(file.path(), piece.offset() + piece.size() / 2, 1);
    return blocks == null || blocks.length == 0 ? List.of() : List.of(blocks[0].getHosts());
  }

  /** The pieces with one joined to the next, or to all the rest of its file. */
  List<Piece> joining(int number, boolean allTheRest) {
    List<Piece> joined = new ArrayList<>(list);
    do {
      joined.set(number, joined.get(number).join(joined.remove(number + 1)));
    } while (allTheRest && !joined.get(number).isLast());
    return joined;
  }
}
