package io.cairn.input;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleSupplier;
import java.util.function.Predicate;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;

/** What the formats share whose records end with lines: cutting, sampling and decompression. */
abstract class TextFormat implements RecordFormat {
  private static final long serialVersionUID = 1L;

  private static final int FIRST_LOOK = 32 << 10;
  private static final int LAST_LOOK = 2 << 20;

  /** Text to be parsed, which begins at a record or at the start of its file. */
  record Text(InputFile file, InputStream bytes, boolean startsFile, DoubleSupplier progress) {}

  abstract Records parse(Text text, Configuration conf) throws IOException;

  /** Whether line ends can be found in the stored bytes, without reading from a file's start. */
  boolean hasByteLines() {
    return true;
  }

  /** A piece as the bytes that {@link #parse} reads, in which line ends can always be found. */
  InputStream text(PieceStream piece) throws IOException {
    return piece.text();
  }

  /** Where a record seems to begin in bytes from the middle of a file, or -1. */
  int findRecord(InputFile file, byte[] bytes, Configuration conf) throws IOException {
    return nextLine(bytes, 0);
  }

  /** The start of the first line after {@code from}, or -1. Lines end with LF, CR LF or CR. */
  static int nextLine(byte[] bytes, int from) {
    for (int i = from; i + 1 < bytes.length; i++) {
      if (bytes[i] == '\n' || (bytes[i] == '\r' && bytes[i + 1] != '\n')) {
        return i + 1;
      }
    }
    return -1;
  }

  /** The length of the whole lines that the bytes begin with. */
  static int wholeLines(byte[] bytes) {
    int length = bytes.length;
    while (length > 0 && bytes[length - 1] != '\n' && bytes[length - 1] != '\r') {
      length--;
    }
    return length;
  }

  static byte[] readAt(FSDataInputStream in, InputFile file, long offset, int count)
      throws IOException {
    byte[] bytes = new byte[(int) Math.min(count, file.length() - offset)];
    in.readFully(offset, bytes);
    return bytes;
  }

  @Override
  public List<Piece> cut(InputFile file, long pieceBytes, Configuration conf) throws IOException {
    if (file.length() == 0) {
      return List.of();
    }
    long count = (file.length() - 1) / pieceBytes + 1;
    if (count < 2 || FileCompression.of(file) != FileCompression.NONE || !hasByteLines()) {
      return List.of(Piece.whole(file));
    }
    List<Piece> pieces = new ArrayList<>();
    long start = 0;
    try (FSDataInputStream in = file.open(conf)) {
      long firstCut = earliestCut(file, conf);
      for (long i = 1; i < count; i++) {
        long offset = Math.max(firstCut, file.length() / count * i);
        long cut =
            offset < start || offset >= file.length() ? -1 : recordAfter(in, file, offset, conf);
        if (cut > start) {
          pieces.add(new Piece(file, start, cut, start, cut - start));
          start = cut;
        }
      }
    }
    pieces.add(new Piece(file, start, Piece.TO_THE_END, start, file.length() - start));
    return pieces;
  }

  /** An offset past whatever stands before the first record. */
  long earliestCut(InputFile file, Configuration conf) throws IOException {
    return 0;
  }

  private long recordAfter(FSDataInputStream in, InputFile file, long offset, Configuration conf)
      throws IOException {
    for (int look = FIRST_LOOK; look <= LAST_LOOK; look *= 8) {
      int found = findRecord(file, readAt(in, file, offset, look), conf);
      if (found >= 0) {
        return offset + found;
      }
    }
    return -1;
  }

  @Override
  public Records open(Piece piece, Predicate<String> wanted, Configuration conf)
      throws IOException {
    PieceStream stream = new PieceStream(piece, conf);
    try {
      return parse(
          new Text(piece.file(), text(stream), piece.start() == 0, stream::progress), conf);
    } catch (IOException | RuntimeException e) {
      stream.close();
      throw e;
    }
  }

  @Override
  public List<Window> sample(List<InputFile> files, int windows, Configuration conf)
      throws IOException {
    List<InputFile> filled = files.stream().filter(file -> file.length() > 0).toList();
    return filled.isEmpty() ? List.of() : new TextSampler(this, filled, windows, conf).sample();
  }
}
