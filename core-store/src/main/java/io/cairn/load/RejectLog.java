package io.cairn.load;

import io.cairn.cell.ByteString;
import io.cairn.fs.QuickClose;
import io.cairn.input.Records;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The bad records of one reader, in a scratch file that is made for the first of them. */
final class RejectLog implements Closeable {
  /**
   * @param preamble what a file of such records begins with; given with the first of each piece
   */
  record Reject(int piece, long position, String reason, ByteString record, ByteString preamble) {}

  interface Visitor {
    void accept(Reject reject) throws IOException;
  }

  private static final int END = -1;

  private final Scratch scratch;
  private final String name = "rejects/" + Scratch.uniqueName();
  private @Nullable DataOutputStream out;
  private int lastPiece = -1;
  private long count;

  RejectLog(Scratch scratch) {
    this.scratch = scratch;
  }

  /** Adds the reader's current record. */
  void add(int piece, Records reader, String reason) throws IOException {
    if (out == null) {
      out = QuickClose.create(scratch.fs(), scratch.path(name));
    }
    out.writeInt(piece);
    out.writeLong(reader.position());
    write(out, ByteString.utf8(reason));
    write(out, reader.original());
    write(out, piece == lastPiece ? ByteString.EMPTY : reader.preamble());
    lastPiece = piece;
    count++;
  }

  private static void write(DataOutputStream out, ByteString bytes) throws IOException {
    out.writeInt(bytes.length());
    out.write(bytes.array());
  }

  long count() {
    return count;
  }

  /** The file's name, or null if there is no file. */
  @Nullable String name() {
    return count == 0 ? null : name;
  }

  @Override
  public void close() throws IOException {
    if (out != null) {
      try (DataOutputStream file = out) {
        file.writeInt(END);
      }
    }
  }

  static void read(Scratch scratch, String name, Visitor visitor) throws IOException {
    try (DataInputStream in =
        new DataInputStream(new BufferedInputStream(scratch.fs().open(scratch.path(name))))) {
      for (int piece = in.readInt(); piece != END; piece = in.readInt()) {
        visitor.accept(new Reject(piece, in.readLong(), read(in).toUtf8(), read(in), read(in)));
      }
    }
  }

  private static ByteString read(DataInputStream in) throws IOException {
    return ByteString.wrap(in.readNBytes(in.readInt()));
  }
}
