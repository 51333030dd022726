package io.cairn.fs;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.util.Collections;
import java.util.Set;
import java.util.UUID;
import java.util.WeakHashMap;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FSDataOutputStreamBuilder;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Creates an object on S3 with a request that the store refuses if the name is taken. */
final class ConditionalPut {
  /** Both the option and the capability, which S3A has from Hadoop 3.4.2 on. */
  private static final String IF_ABSENT = "fs.option.create.conditional.overwrite";

  private static final int MOST_ATTEMPTS = 3;

  /** The buckets that have been seen to refuse such a request. */
  private static final Set<FileSystem> PROVEN =
      Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

  private ConditionalPut() {}

  static boolean isSentBy(FileSystem fs, Path path) throws IOException {
    return fs.hasPathCapability(path, IF_ABSENT);
  }

  /** Tries it in a folder, once for each client: some stores take the request and overwrite. */
  static boolean isHonoured(FileSystem fs, Path folder) throws IOException {
    if (!PROVEN.contains(fs)) {
      Path trial = FileSystems.child(folder, ".cairn-trial-" + UUID.randomUUID());
      try {
        if (create(fs, trial, new byte[] {1}) && !create(fs, trial, new byte[] {2})) {
          PROVEN.add(fs);
        }
      } finally {
        fs.delete(trial, false);
      }
    }
    return PROVEN.contains(fs);
  }

  /**
   * See {@link AtomicFiles#createIfAbsent}. A request that has failed may still be on its way, so
   * only an object that can be read back settles the outcome. Sending it again does no harm.
   */
  static boolean create(FileSystem fs, Path path, byte[] bytes) throws IOException {
    for (int attempt = 1; ; attempt++) {
      try {
        send(fs, path, bytes);
        return true;
      } catch (IOException failure) {
        try {
          return AtomicFiles.holds(fs, path, bytes);
        } catch (IOException e) {
          if (attempt == 1
              && failure instanceof AccessDeniedException
              && e instanceof FileNotFoundException) {
            throw failure;
          }
          if (attempt == MOST_ATTEMPTS) {
            failure.addSuppressed(e);
            throw new UnknownOutcomeException(path, failure);
          }
        }
      }
    }
  }

  private static void send(FileSystem fs, Path path, byte[] bytes) throws IOException {
    FSDataOutputStreamBuilder<?, ?> request = fs.createFile(path);
    request.must(IF_ABSENT, true);
    FSDataOutputStream out = request.build();
    try {
      out.write(bytes);
    } catch (IOException | RuntimeException e) {
      // Closing would publish what has been written so far.
      out.abort();
      throw e;
    }
    out.close();
  }
}
