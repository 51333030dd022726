package io.cairn.fs;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** A file that no longer changes, read at any position. Threads may share one. */
public interface PositionedInput extends Closeable {
  static PositionedInput open(FileSystem fs, Path path) throws IOException {
    return open(fs, List.of(path));
  }

  /**
   * Opens a file that is at one of several locations, and follows it if it moves among them while
   * it is being read.
   *
   * @throws java.io.FileNotFoundException naming every location, if it is at none
   */
  static PositionedInput open(FileSystem fs, List<Path> locations) throws IOException {
    return new MovableFile(fs, locations);
  }

  /** A file that is in memory. */
  static PositionedInput of(String name, byte[] bytes) {
    return new PositionedInput() {
      @Override
      public String name() {
        return name;
      }

      @Override
      public long length() {
        return bytes.length;
      }

      @Override
      public void readFully(long position, byte[] into, int offset, int count) {
        System.arraycopy(bytes, Math.toIntExact(position), into, offset, count);
      }

      @Override
      public void close() {}
    };
  }

  /** What messages call this file. */
  String name();

  long length();

  /** About how many bytes could be read in the time that a request takes to begin. */
  default int requestCost() {
    return 0;
  }

  /** Reads exactly {@code count} bytes. */
  void readFully(long position, byte[] into, int offset, int count) throws IOException;
}
