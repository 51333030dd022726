package io.cairn.it.fuzz;

import java.io.IOException;
import java.net.URI;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;

/** A file system in which every path is one file in memory, so that a run touches no disk. */
public final class OneFile extends RawLocalFileSystem {
  static final Path PATH = new Path("one:///file");

  private byte[] bytes = {};

  /** Sets the bytes of the file that these settings lead to. */
  static void hold(byte[] bytes, Configuration conf) throws IOException {
    conf.setClass("fs.one.impl", OneFile.class, FileSystem.class);
    ((OneFile) PATH.getFileSystem(conf)).bytes = bytes;
  }

  @Override
  public URI getUri() {
    return URI.create("one:///");
  }

  @Override
  public FileStatus getFileStatus(Path path) {
    return new FileStatus(bytes.length, false, 1, bytes.length, 0, path);
  }

  @Override
  public FSDataInputStream open(Path path, int bufferSize) {
    return new FSDataInputStream(
        new FSInputStream() {
          private int position;

          @Override
          public int read() {
            return position < bytes.length ? bytes[position++] & 0xFF : -1;
          }

          @Override
          public int read(byte[] into, int offset, int length) {
            int count = Math.min(length, bytes.length - position);
            System.arraycopy(bytes, position, into, offset, count);
            position += count;
            return count == 0 && length > 0 ? -1 : count;
          }

          @Override
          public void seek(long to) {
            position = Math.toIntExact(to);
          }

          @Override
          public long getPos() {
            return position;
          }

          @Override
          public boolean seekToNewSource(long to) {
            return false;
          }
        });
  }
}
