package io.cairn.fs;

import io.cairn.cell.ByteView;
import io.cairn.error.CairnException;
import java.io.IOException;
import java.lang.reflect.Method;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FilterFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.StreamCapabilities;

/** Appends through a stream that can really sync, as those of HDFS can. */
final class HadoopAppendFile implements AppendFile {
  private static final Duration LONGEST_RECOVERY = Duration.ofMinutes(15);

  /** Asking again starts the recovery anew, so that is done only when it seems stuck. */
  private static final Duration BETWEEN_REQUESTS = Duration.ofSeconds(64);

  private static final Duration BETWEEN_LOOKS = Duration.ofMillis(100);

  private final FSDataOutputStream out;

  /** An interrupt of the caller in the midst of a write would break the log for every thread. */
  private final ExecutorService thread = Executors.newSingleThreadExecutor(Daemons.named("log"));

  HadoopAppendFile(FileSystem fs, Path path) throws IOException {
    out = QuickClose.create(fs, path);
    if (!out.hasCapability(StreamCapabilities.HSYNC)) {
      out.close();
      fs.delete(path, false);
      throw new CairnException(
          ("cannot keep a log in %s: files there cannot be synced, as on an object store or in an"
                  + " erasure-coded folder. Load in bulk, or write with SKIP_WAL and flush")
              .formatted(FileSystems.display(path.getParent())));
    }
  }

  /** By reflection, because no interface in Hadoop 3.3 has these methods of HDFS. */
  static void recoverLease(FileSystem fs, Path path) throws IOException {
    if (fs instanceof FilterFileSystem filter) {
      recoverLease(filter.getRawFileSystem(), path);
      return;
    }
    try {
      Method recover = fs.getClass().getMethod("recoverLease", Path.class);
      Method isClosed = fs.getClass().getMethod("isFileClosed", Path.class);
      long looks = LONGEST_RECOVERY.dividedBy(BETWEEN_LOOKS);
      for (long look = 0; look < looks; look++) {
        Method ask = look % BETWEEN_REQUESTS.dividedBy(BETWEEN_LOOKS) == 0 ? recover : isClosed;
        if ((Boolean) ask.invoke(fs, path)) {
          return;
        }
        Pauses.sleep(BETWEEN_LOOKS);
      }
      throw new IOException("HDFS has not recovered the lease of " + FileSystems.display(path));
    } catch (NoSuchMethodException e) {
      // A file system without leases.
    } catch (ReflectiveOperationException e) {
      throw new IOException("cannot recover the lease of " + FileSystems.display(path), e);
    }
  }

  @Override
  public void append(ByteView bytes, boolean toDisk) throws IOException {
    Uninterrupted.run(
        thread,
        () -> {
          out.write(bytes.array(), bytes.offset(), bytes.length());
          if (toDisk) {
            out.hsync();
          } else {
            out.hflush();
          }
        });
  }

  @Override
  public void close() throws IOException {
    thread.shutdown();
    try (out) {
      out.hsync();
    }
  }
}
