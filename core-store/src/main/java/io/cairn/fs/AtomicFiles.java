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
 * where a rename would overwrite, and a rename on HDFS. S3 takes a {@link ConditionalPut}. Anywhere
 * else the user must declare that only one process writes.
 */
public final class AtomicFiles {
  private static final Set<String> RENAME_NEVER_OVERWRITES = Set.of("hdfs", "webhdfs", "swebhdfs");

  private static final String SINGLE_WRITER = "fs.%s.cairn.single-writer";

  private enum Step {
    LINK,
    RENAME,
    CONDITIONAL_PUT,
    CHECK_AND_RENAME
  }

  private AtomicFiles() {}

  /**
   * Refuses a folder where there is no atomic step, before any work is spent on it. On S3 this
   * creates the folder.
   */
  public static void requireSupport(FileSystem fs, Path folder) throws IOException {
    stepIn(fs, folder);
  }

  private static Step stepIn(FileSystem fs, Path folder) throws IOException {
    String scheme = fs.getUri().getScheme();
    if (FileSystems.isLocal(fs)) {
      return Step.LINK;
    }
    if (RENAME_NEVER_OVERWRITES.contains(scheme)) {
      return Step.RENAME;
    }
    String singleWriter = SINGLE_WRITER.formatted(scheme);
    if (fs.getConf().getBoolean(singleWriter, false)) {
      return Step.CHECK_AND_RENAME;
    }
    String lack;
    if (!FileSystems.isObjectStore(fs)) {
      lack = "Cairn knows no atomic way to create a file on " + Names.quote(scheme);
    } else if (!ConditionalPut.isSentBy(fs, folder)) {
      lack = "this S3A client makes no conditional writes, which need Hadoop 3.4.2 or later";
    } else if (!ConditionalPut.isHonoured(fs, folder)) {
      lack = "the store ignores conditional writes";
    } else {
      return Step.CONDITIONAL_PUT;
    }
    throw new CairnException(
        ("cannot commit in %s: %s, so two writers could lose each other's commits. If only one"
                + " process writes at a time, start it with the Hadoop setting %s=true")
            .formatted(FileSystems.display(folder), lack, singleWriter));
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
    Step step = stepIn(fs, path.getParent());
    if (step == Step.CONDITIONAL_PUT) {
      return ConditionalPut.create(fs, path, bytes);
    }
    Path draft =
        FileSystems.child(path.getParent(), "." + path.getName() + "." + UUID.randomUUID());
    try {
      try (OutputStream out = DurableFiles.create(fs, draft)) {
        out.write(bytes);
      }
      try {
        giveName(step, fs, draft, path);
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

  private static void giveName(Step step, FileSystem fs, Path draft, Path path) throws IOException {
    if (step == Step.LINK) {
      Files.createLink(FileSystems.toLocal(fs, path), FileSystems.toLocal(fs, draft));
    } else if (!(step == Step.RENAME ? fs.rename(draft, path) : checkAndRename(fs, draft, path))) {
      throw new IOException("cannot rename " + draft + " to " + path);
    }
  }

  /** Atomic between the threads of the single writer. */
  private static synchronized boolean checkAndRename(FileSystem fs, Path draft, Path path)
      throws IOException {
    return !fs.exists(path) && fs.rename(draft, path);
  }

  static boolean holds(FileSystem fs, Path path, byte[] bytes) throws IOException {
    try (InputStream in = fs.open(path)) {
      return Arrays.equals(in.readNBytes(bytes.length + 1), bytes);
    }
  }

  /** A request can succeed and lose its answer, or collide with its own retry: so read back. */
  private static boolean wonAfterAll(
      FileSystem fs, Path draft, Path path, byte[] bytes, IOException failure) throws IOException {
    try {
      // With the draft gone, a request that is still on its way can no longer succeed.
      FileSystems.delete(fs, draft);
      return holds(fs, path, bytes);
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
