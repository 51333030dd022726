package io.cairn.spark;

import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteView;
import io.cairn.error.CorruptFileException;
import io.cairn.fs.FileSystems;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.Serializable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Packed rows in the order in which Spark gave them, waiting in a write's scratch folder.
 *
 * <pre>
 * file    block*
 * block   i32 length, whole packed rows
 * </pre>
 */
record SpoolFile(Path path, long length) implements Serializable {

  Reader open(Configuration conf) throws IOException {
    return new Reader(this, FileSystems.of(path, conf).open(path));
  }

  static final class Reader implements Closeable {
    private final Path path;
    private final DataInputStream in;
    private final ByteBuilder block = new ByteBuilder();
    private long left;

    private Reader(SpoolFile file, DataInputStream in) {
      this.path = file.path();
      this.in = in;
      this.left = file.length();
    }

    /** The rows of the next block, which hold until the next call; null at the end. */
    @Nullable ByteView next() throws IOException {
      if (left == 0) {
        return null;
      }
      int length = in.readInt();
      left -= Integer.BYTES + (long) length;
      if (length <= 0 || left < 0) {
        throw new CorruptFileException(path, "a block claims " + length + " bytes");
      }
      in.readFully(block.clear().reserve(length), 0, length);
      block.setLength(length);
      return block.view();
    }

    @Override
    public void close() throws IOException {
      in.close();
    }
  }
}
