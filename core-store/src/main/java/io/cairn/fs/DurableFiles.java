package io.cairn.fs;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import io.cairn.error.IoAction;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.function.DoubleConsumer;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.StreamCapabilities;

/** Files that survive a power cut once they are closed and their directory is synced. */
public final class DurableFiles {
  private static final int BUFFER_SIZE = 64 << 10;
  private static final int COPY_STEP = 32 << 20;

  private DurableFiles() {}

  /**
   * Creates a file that must not exist yet, and any missing directory above it. The stream is
   * buffered, and its bytes are on disk when {@code close} returns.
   */
  public static OutputStream create(FileSystem fs, Path path) throws IOException {
    if (FileSystems.isLocal(fs)) {
      return syncing(createLocal(fs, path));
    }
    return syncing(QuickClose.create(fs, path));
  }

  private static FileChannel createLocal(FileSystem fs, Path path) throws IOException {
    createDirectories(fs, path.getParent());
    return FileChannel.open(FileSystems.toLocal(fs, path), CREATE_NEW, WRITE);
  }

  /** The same for more bytes at the end of a file, which an object store cannot take. */
  public static OutputStream append(FileSystem fs, Path path) throws IOException {
    if (FileSystems.isLocal(fs)) {
      return syncing(FileChannel.open(FileSystems.toLocal(fs, path), StandardOpenOption.APPEND));
    }
    return syncing(QuickClose.append(fs, path));
  }

  /**
   * Creates a copy of a file that never changes, if both are local. The kernel moves the bytes.
   *
   * @param done is told the share that has been copied
   */
  public static boolean copyLocal(
      FileSystem fs, Path file, FileSystem copyFs, Path copy, DoubleConsumer done)
      throws IOException {
    if (!FileSystems.isLocal(fs) || !FileSystems.isLocal(copyFs)) {
      return false;
    }
    try (FileChannel in = FileChannel.open(FileSystems.toLocal(fs, file), READ);
        FileChannel out = createLocal(copyFs, copy)) {
      for (long at = 0; at < in.size(); ) {
        at += in.transferTo(at, COPY_STEP, out);
        done.accept((double) at / in.size());
      }
      out.force(true);
    }
    return true;
  }

  /** Gives a file that never changes a second name, if both are on one local disk. */
  public static boolean link(FileSystem fs, Path file, FileSystem linkFs, Path link)
      throws IOException {
    if (!FileSystems.isLocal(fs) || !FileSystems.isLocal(linkFs)) {
      return false;
    }
    java.nio.file.Path original = FileSystems.toLocal(fs, file);
    java.nio.file.Path name = FileSystems.toLocal(linkFs, link);
    boolean sameDisk =
        Files.getAttribute(original, "unix:dev")
            .equals(Files.getAttribute(name.getParent(), "unix:dev"));
    if (sameDisk) {
      Files.createLink(name, original);
    }
    return sameDisk;
  }

  private static OutputStream syncing(FileChannel channel) {
    return new SyncOnClose(Channels.newOutputStream(channel), () -> channel.force(true));
  }

  private static OutputStream syncing(FSDataOutputStream out) {
    // A stream that cannot sync belongs to an object store, where closing is what makes it durable.
    return new SyncOnClose(
        out, out.hasCapability(StreamCapabilities.HSYNC) ? out::hsync : out::flush);
  }

  /** Creates a directory and those above it, durably, unless they exist. */
  public static void createDirectories(FileSystem fs, Path directory) throws IOException {
    if (!FileSystems.isLocal(fs)) {
      if (!fs.mkdirs(directory)) {
        throw new IOException("cannot create the directory " + FileSystems.display(directory));
      }
      return;
    }
    java.nio.file.Path local = FileSystems.toLocal(fs, directory);
    if (!Files.isDirectory(local)) {
      Path parent = fs.makeQualified(directory).getParent();
      createDirectories(fs, parent);
      Files.createDirectories(local);
      syncDirectory(fs, parent);
    }
  }

  /** Makes the names in a directory durable. Only a local disk needs to be told. */
  public static void syncDirectory(FileSystem fs, Path directory) throws IOException {
    if (FileSystems.isLocal(fs)) {
      syncLocal(fs, directory);
    }
  }

  static void syncLocal(FileSystem fs, Path path) throws IOException {
    try (FileChannel channel = FileChannel.open(FileSystems.toLocal(fs, path), READ)) {
      channel.force(true);
    }
  }

  private static final class SyncOnClose extends BufferedOutputStream {
    private final IoAction sync;
    private boolean closed;

    SyncOnClose(OutputStream out, IoAction sync) {
      super(out, BUFFER_SIZE);
      this.sync = sync;
    }

    @Override
    public void close() throws IOException {
      if (!closed) {
        closed = true;
        try (OutputStream file = out) {
          flush();
          sync.run();
        }
      }
    }
  }
}
