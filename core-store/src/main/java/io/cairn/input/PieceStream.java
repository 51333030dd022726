package io.cairn.input;

import io.cairn.error.CairnException;
import java.io.BufferedInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Locale;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;

/** The stored bytes of one piece of a text file, counted as they are read. */
final class PieceStream extends InputStream {
  private static final int BUFFER_SIZE = 128 << 10;

  private final InputFile file;

  private final FSDataInputStream in;
  private final long length;
  private long remaining;

  PieceStream(Piece piece, Configuration conf) throws IOException {
    this.file = piece.file();

    this.length = Math.min(piece.end(), file.length()) - piece.start();
    this.remaining = length;
    this.in = file.open(conf);
    try {
      in.seek(piece.start());
    } catch (IOException e) {
      in.close();
      throw e;
    }
  }

  /** The piece's text, decompressed. Closing it closes this stream. */
  InputStream text() throws IOException {
    FileCompression compression = FileCompression.of(file);
    if (compression == FileCompression.NONE || length == 0) {
      return this;
    }
    InputStream stored = new BufferedInputStream(this, (int) Math.min(length + 1, BUFFER_SIZE));
    try {
      return new FilterInputStream(compression.decompress(stored)) {
        @Override
        public int read(byte[] into, int offset, int count) {
          try {
            return super.read(into, offset, count);
          } catch (IOException e) {
            throw notDecompressed(compression, e);
          }
        }
      };
    } catch (IOException e) {
      close();
      throw notDecompressed(compression, e);
    }
  }

  private CairnException notDecompressed(FileCompression compression, IOException cause) {
    return new CairnException(
        "cannot read %s as %s: %s"
            .formatted(
                file,
                compression.name().toLowerCase(Locale.ROOT),
                cause.getMessage() == null ? "it ends too early" : cause.getMessage()),
        cause);
  }

  double progress() {
    return length == 0 ? 1 : 1 - (double) remaining / length;
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
  }

  @Override
  public int read(byte[] into, int offset, int count) throws IOException {
    if (count == 0) {
      return 0;
    }
    if (remaining == 0) {
      return -1;
    }
    int read = in.read(into, offset, (int) Math.min(count, remaining));
    if (read < 0) {
      throw new CairnException(file + " became shorter while it was being read");
    }
    remaining -= read;
    return read;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
