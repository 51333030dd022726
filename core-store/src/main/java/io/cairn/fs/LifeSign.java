package io.cairn.fs;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.NoSuchFileException;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * A file that shows other processes that its owner lives: the owner renews its time, and on a local
 * disk also holds a lock on it, which ends at once with the process.
 */
public final class LifeSign implements Closeable {
  /** Closing any channel on a file drops the process's lock, so its own files are never opened. */
  private static final Set<String> HELD_HERE = ConcurrentHashMap.newKeySet();

  private static final Duration BETWEEN_LOOKS = Duration.ofMillis(50);

  private final FileSystem fs;
  private final Path path;
  private final @Nullable AsynchronousFileChannel lock;

  private boolean closed;

  /** Creates the file, whose name no other may have. */
  public LifeSign(FileSystem fs, Path path) throws IOException {
    this.fs = fs;
    this.path = path;
    DurableFiles.createDirectories(fs, path.getParent());
    fs.create(path, false).close();
    lock = FileSystems.isLocal(fs) ? open(fs, path) : null;
    try {
      if (lock != null) {
        HELD_HERE.add(path.getName());
        requireNonNull(lock.tryLock());
      }
      renew();
    } catch (IOException | RuntimeException e) {
      IOUtils.closeStream(this);
      throw e;
    }
  }

  private static AsynchronousFileChannel open(FileSystem fs, Path path) throws IOException {
    return AsynchronousFileChannel.open(FileSystems.toLocal(fs, path), StandardOpenOption.WRITE);
  }

  public synchronized void renew() throws IOException {
    if (closed) {
      return;
    }
    if (lock == null) {
      // Object stores have no way to set a time.
      fs.create(path, true).close();
    } else if (!FileSystems.toLocal(fs, path)
        .toFile()
        .setLastModified(System.currentTimeMillis())) {
      // Hadoop's and NIO's ways to set a time open the file, and so would drop the lock.
      throw new IOException("cannot renew " + FileSystems.display(path));
    }
  }

  /**
   * Watches a file until its owner renews it, or has not done so for {@code patience}. Clocks that
   * disagree can at worst make a living owner seem dead.
   */
  public static boolean isAlive(FileSystem fs, Path path, Duration patience) throws IOException {
    try {
      long renewed = fs.getFileStatus(path).getModificationTime();
      long age = Math.max(0, System.currentTimeMillis() - renewed);
      long deadline = System.nanoTime() + patience.minusMillis(age).toNanos();
      while (mayBeLocked(fs, path) && System.nanoTime() - deadline < 0) {
        Pauses.sleep(BETWEEN_LOOKS);
        if (fs.getFileStatus(path).getModificationTime() != renewed) {
          return true;
        }
      }
      return false;
    } catch (FileNotFoundException | NoSuchFileException gone) {
      return false;
    }
  }

  private static synchronized boolean mayBeLocked(FileSystem fs, Path path) throws IOException {
    if (!FileSystems.isLocal(fs) || HELD_HERE.contains(path.getName())) {
      return true;
    }
    try (AsynchronousFileChannel channel =
        AsynchronousFileChannel.open(FileSystems.toLocal(fs, path), StandardOpenOption.READ)) {
      return channel.tryLock(0, Long.MAX_VALUE, true) == null;
    } catch (OverlappingFileLockException heldUnderAnotherClassLoader) {
      return true;
    }
  }

  /** Deletes the file. */
  @Override
  public synchronized void close() throws IOException {
    closed = true;
    try (lock) {
      fs.delete(path, false);
    } finally {
      HELD_HERE.remove(path.getName());
    }
  }
}
