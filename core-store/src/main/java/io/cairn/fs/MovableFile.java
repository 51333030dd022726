package io.cairn.fs;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.cairn.error.CorruptFileException;
import io.cairn.error.Failures;
import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSError;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.util.functional.FutureIO;

/** Reads a file that may be renamed meanwhile, as HBase does when it archives one. */
final class MovableFile implements PositionedInput {
  private static final int OBJECT_REQUEST_COST = 1 << 20;
  private static final int CLUSTER_REQUEST_COST = 64 << 10;

  /** Reads of this size, each just after the last, are a scan. */
  private static final int LONG_READ = 128 << 10;

  private record Opened(Path path, long length, FSDataInputStream stream) {}

  private final FileSystem fs;
  private final List<Path> locations;
  private final boolean streamsScans;
  private volatile Opened file;
  private volatile long lastLongReadEnd = -LONG_READ - 1;

  MovableFile(FileSystem fs, List<Path> locations) throws IOException {
    this.fs = fs;
    this.locations = List.copyOf(locations);
    this.streamsScans = "hdfs".equals(fs.getUri().getScheme());
    this.file = find(fs, locations);
  }

  private static Opened find(FileSystem fs, List<Path> locations) throws IOException {
    // The second round finds a file that moved to a place which the first had already passed.
    for (int attempt = 0; attempt < 2 * locations.size(); attempt++) {
      Path path = locations.get(attempt % locations.size());
      FileStatus status = null;
      try {
        status = fs.getFileStatus(path);
        return new Opened(path, status.getLen(), open(fs, status));
      } catch (FileNotFoundException e) {
        // Opening a local file that may not be read fails in this way too.
        if (status != null && fs.exists(path)) {
          throw e;
        }
      }
    }
    String places = locations.stream().map(FileSystems::display).collect(joining(", "));
    throw new FileNotFoundException(
        locations.size() == 1
            ? places + " does not exist"
            : "a file is missing: it is at none of " + places);
  }

  /**
   * S3A would otherwise ask for the status again, and answer each read with the rest of the file.
   */
  private static FSDataInputStream open(FileSystem fs, FileStatus file) throws IOException {
    return FileSystems.isObjectStore(fs)
        ? FutureIO.awaitFuture(
            fs.openFile(file.getPath())
                .withFileStatus(file)
                .opt("fs.s3a.experimental.input.fadvise", "random")
                .build())
        : fs.open(file.getPath());
  }

  @Override
  public int requestCost() {
    if (FileSystems.isObjectStore(fs)) {
      return OBJECT_REQUEST_COST;
    }
    return FileSystems.isLocal(fs) ? 0 : CLUSTER_REQUEST_COST;
  }

  @Override
  public String name() {
    return FileSystems.display(file.path());
  }

  @Override
  public long length() {
    return file.length();
  }

  @Override
  public void readFully(long position, byte[] into, int offset, int count) throws IOException {
    for (int moves = 0; ; moves++) {
      Opened current = file;
      try {
        read(current.stream(), position, into, offset, count);
        return;
      } catch (FSError e) {
        // Hadoop's local files turn every IOException into an Error, that of an interrupt too.
        throw Failures.rethrow(requireNonNull(e.getCause()));
      } catch (IOException e) {
        if (moves < locations.size() - 1 && !fs.exists(current.path())) {
          follow(current);
        } else if (e instanceof EOFException) {
          throw new CorruptFileException(name(), "it ends before offset " + (position + count), e);
        } else {
          throw e;
        }
      }
    }
  }

  /**
   * A data node sets up each positioned read anew, and is idle between two. On a stream it sends
   * ahead while the reader decodes.
   */
  private void read(FSDataInputStream in, long position, byte[] into, int offset, int count)
      throws IOException {
    boolean scans = false;
    if (streamsScans && count >= LONG_READ) {
      long gap = position - lastLongReadEnd;
      scans = gap >= 0 && gap <= LONG_READ;
      lastLongReadEnd = position + count;
    }
    if (scans) {
      synchronized (this) {
        in.seek(position);
        in.readFully(into, offset, count);
      }
    } else {
      in.readFully(position, into, offset, count);
    }
  }

  private synchronized void follow(Opened lost) throws IOException {
    if (file.equals(lost)) {
      file = find(fs, locations);
      lost.stream().close();
    }
    if (file.length() != lost.length()) {
      throw new CorruptFileException(name(), "its length changed while it was being read");
    }
  }

  @Override
  public void close() throws IOException {
    file.stream().close();
  }
}
