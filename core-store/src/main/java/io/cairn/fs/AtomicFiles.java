package io.cairn.fs;

import io.cairn.error.CairnException;
import io.cairn.error.Names;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.Set;
import java.util.UUID;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.slf4j.LoggerFactory;

/**
 * Creates a file only if it is absent, atomically between processes. The bytes go to a draft, which
 * then takes the name in one step that fails if the name is taken: a hard link on a local disk,
 * where a rename would overwrite, and a rename on HDFS.
 */
public final class AtomicFiles {
  private static final Set<String> RENAME_NEVER_OVERWRITES = Set.of("hdfs", "webhdfs", "swebhdfs");

  private AtomicFiles() {}

  /** Refuses a file system with no known atomic step, before any work is spent on it. */
  public static void requireSupport(FileSystem fs, Path path) {
    String scheme = fs.getUri().getScheme();
    if (!FileSystems.isLocal(fs) && !RENAME_NEVER_OVERWRITES.contains(scheme)) {
      throw new CairnException(
          "cannot commit to "
              + FileSystems.display(path)
              + ": commits are atomic on a local disk and on HDFS, but not known to be on "
              + Names.quote(scheme));
    }
  }

  /**
   * Creates a whole, durable file. Drafts stand beside it under names that begin with a dot.
   *
   * @param bytes must differ from those of every rival, for they tell whose file it is
   * @return true if this call created the file, false if somebody else did
   * @throws UnknownOutcomeException if this call may have created it
   * @throws IOException of any other kind if this call did not, and never will
   */
  public static boolean createIfAbsent(FileSystem fs, Path path, byte[] bytes) throws IOException {
    requireSupport(fs, path);
    Path draft =
        FileSystems.child(path.getParent(), "." + path.getName() + "." + UUID.randomUUID());
    try {
      try (OutputStream out = DurableFiles.create(fs, draft)) {
        out.write(bytes);
      }
      try {
        giveName(fs, draft, path);
      } catch (IOException failure) {
        if (!wonAfterAll(fs, draft, path, bytes, failure)) {
          return false;
        }
      }
      try {
        DurableFiles.syncDirectory(fs, path.getParent());
      } catch (IOException e) {
        throw new UnknownOutcomeException(path, e);
      }
      return true;
    } finally {
      discard(fs, draft);
    }
  }

  private static void giveName(FileSystem fs, Path draft, Path path) throws IOException {
    if (FileSystems.isLocal(fs)) {
      Files.createLink(FileSystems.toLocal(fs, path), FileSystems.toLocal(fs, draft));
    } else if (!fs.rename(draft, path)) {
      throw new IOException("cannot rename " + draft + " to " + path);
    }
  }

  /** A request can succeed and lose its answer, or collide with its own retry: so read back. */
  private static boolean wonAfterAll(
      FileSystem fs, Path draft, Path path, byte[] bytes, IOException failure) throws IOException {
    try {
      // With the draft gone, a request that is still on its way can no longer succeed.
      if (!fs.delete(draft, false) && fs.exists(draft)) {
        throw new IOException("cannot delete " + draft);
      }
      try (InputStream in = fs.open(path)) {
        return Arrays.equals(in.readNBytes(bytes.length + 1), bytes);
      }
    } catch (FileNotFoundException absent) {
      throw failure;
    } catch (IOException e) {
      failure.addSuppressed(e);
      throw new UnknownOutcomeException(path, failure);
    }
  }

  private static void discard(FileSystem fs, Path draft) {
    try {
      fs.delete(draft, false);
    } catch (IOException e) {
      // The outcome is settled, and a stray draft must not change it.
      LoggerFactory.getLogger(AtomicFiles.class).warn("Cannot delete {}", draft, e);
    }
  }
}
