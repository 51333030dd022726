package io.cairn.fs;

import io.cairn.cell.ByteView;
import java.io.Closeable;
import java.io.IOException;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** A new file that grows, and whose bytes others can read before it is closed. For one thread. */
public interface AppendFile extends Closeable {
  /**
   * Creates a file that must not exist yet, and any missing directory above it.
   *
   * @throws io.cairn.error.CairnException if the file system cannot sync
   */
  static AppendFile create(FileSystem fs, Path path) throws IOException {
    DurableFiles.createDirectories(fs, path.getParent());
    if (FileSystems.isLocal(fs)) {
      return new LocalAppendFile(fs, path);
    }
    return new HadoopAppendFile(fs, path);
  }

  /**
   * Ends another process's file: its bytes so far are made durable, and on HDFS it gets no more.
   */
  static void seal(FileSystem fs, Path path) throws IOException {
    if (FileSystems.isLocal(fs)) {
      DurableFiles.syncLocal(fs, path);
    } else {
      HadoopAppendFile.recoverLease(fs, path);
    }
  }

  /**
   * Appends bytes, which outlive this process once the call returns. Until the file is closed,
   * zeros may follow them.
   *
   * @param toDisk whether they, and all before them, must outlive a power cut too
   */
  void append(ByteView bytes, boolean toDisk) throws IOException;

  /** Makes all the bytes durable. */
  @Override
  void close() throws IOException;
}
