package io.cairn.load;

import io.cairn.fs.FileSystems;
import io.cairn.fs.Parallel;
import io.cairn.input.InputFile;
import io.cairn.input.Piece;
import io.cairn.input.RecordFormat;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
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
    return Parallel.map(files, file -> format.cut(file, pieceBytes, conf)).stream()
        .flatMap(List::stream)
        .toList();
  }

  /**
   * @param growth how many bytes are sent for each that is read
   */
  static Pieces share(
      RecordFormat format, List<Piece> pieces, long shareBytes, double growth, Configuration conf)
      throws IOException {
    Deque<Piece> waiting = new ArrayDeque<>(pieces);
    List<Piece> list = new ArrayList<>();
    List<Integer> firstPieces = new ArrayList<>();
    List<Work.Share> shares = new ArrayList<>();
    while (!waiting.isEmpty()) {
      List<Piece> share = takeShare(format, waiting, shareBytes);
      long bytes = share.stream().mapToLong(Piece::size).sum();
      shares.add(new Work.Share(bytes, hosts(share.get(0), conf)));
      firstPieces.add(list.size());
      list.addAll(share);
    }
    firstPieces.add(list.size());
    long largest = shares.stream().mapToLong(Work.Share::bytes).max().orElse(0);
    return new Pieces(list, firstPieces, shares, (long) (largest * growth));
  }

  /** A share may be a little too large or too small, so that no sliver is cut off a piece. */
  private static List<Piece> takeShare(RecordFormat format, Deque<Piece> waiting, long bytes) {
    List<Piece> share = new ArrayList<>();
    long sliver = bytes / 16;
    for (long room = bytes; room > sliver && !waiting.isEmpty(); ) {
      Piece next = waiting.element();
      boolean fits = next.size() <= room + sliver;
      List<Piece> parts = fits ? List.of(next) : format.divide(next, room);
      if (!fits && parts.size() == 1 && !share.isEmpty()) {
        break;
      }
      waiting.remove();
      parts.stream().skip(1).forEach(waiting::addFirst);
      Piece taken = parts.get(0);
      room -= taken.size();
      // A file of many row groups has a large footer, which is then read once.
      if (!share.isEmpty() && share.get(share.size() - 1).file().equals(taken.file())) {
        share.add(share.remove(share.size() - 1).join(taken));
      } else {
        share.add(taken);
        room -= OPENING_BYTES;
      }
    }
    return share;
  }

  private static List<String> hosts(Piece piece, Configuration conf) throws IOException {
    InputFile file = piece.file();
    BlockLocation[] blocks =
        FileSystems.of(file.path(), conf)
            .getFileBlockLocations(file.path(), piece.offset() + piece.size() / 2, 1);
    return blocks == null || blocks.length == 0 ? List.of() : List.of(blocks[0].getHosts());
  }
}
