package io.cairn.fs;

import io.cairn.cell.ByteView;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IOUtils;

/**
 * Appends to a local file. A sync costs about half as much when it does not change the file's
 * length, so small synced writes go over zeros that were written ahead of them.
 *
 * <p>It uses no {@code FileChannel}, which an interrupt of any writing thread would close.
 */
final class LocalAppendFile implements AppendFile {
  private static final byte[] ZEROS = new byte[256 << 10];
  private static final int LARGEST_SMALL_WRITE = ZEROS.length / 8;

  /** The JDK copies each write into native memory, which is slow to get in larger pieces. */
  private static final int LARGEST_WRITE = 96 << 10;

  private final RandomAccessFile file;
  private final AsynchronousFileChannel syncer;
  private long length;
  private long zeroedUpTo;

  LocalAppendFile(FileSystem fs, Path path) throws IOException {
    java.nio.file.Path local = Files.createFile(FileSystems.toLocal(fs, path));
    DurableFiles.syncDirectory(fs, path.getParent());
    file = new RandomAccessFile(local.toFile(), "rw");
    try {
      syncer = AsynchronousFileChannel.open(local, StandardOpenOption.WRITE);
    } catch (IOException e) {
      IOUtils.closeStream(file);
      throw e;
    }
  }

  @Override
  public void append(ByteView bytes, boolean toDisk) throws IOException {
    for (int at = bytes.offset(); at < bytes.end(); at += LARGEST_WRITE) {
      file.write(bytes.array(), at, Math.min(LARGEST_WRITE, bytes.end() - at));
    }
    length += bytes.length();
    if (toDisk) {
      if (length > zeroedUpTo && bytes.length() <= LARGEST_SMALL_WRITE) {
        file.write(ZEROS);
        file.seek(length);
        zeroedUpTo = length + ZEROS.length;
      }
      syncer.force(false);
    }
  }

  @Override
  public void close() throws IOException {
    try (file;
        syncer) {
      file.setLength(length);
      syncer.force(true);
    }
  }
}
