package io.cairn.it.faults;

import static java.util.Objects.requireNonNull;

import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FSInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.StreamCapabilities;
import org.apache.hadoop.fs.Syncable;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.util.Progressable;

/** Hadoop's view of a {@link Mount}. It stands in for HDFS, so the engine needs no switch. */
public final class FaultyFileSystem extends FileSystem {
  private static final long BLOCK_SIZE = 128 << 20;

  private Mount mount;
  private Disk disk;

  @Override
  public void initialize(URI uri, Configuration conf) throws IOException {
    super.initialize(uri, conf);
    setConf(conf);
    mount = Mount.named(uri.getAuthority());
    disk = mount.disk();
  }

  @Override
  public String getScheme() {
    return "hdfs";
  }

  @Override
  public URI getUri() {
    return URI.create(mount.uri());
  }

  private String key(Path path) {
    return path.isRoot() ? "" : makeQualified(path).toUri().getPath();
  }

  private <T> T get(Call call, Path path, Mount.Effect<T> effect) throws IOException {
    return requireNonNull(mount.call(call, key(path), effect));
  }

  private boolean ask(Call call, Path path, Mount.Effect<Boolean> effect) throws IOException {
    return Boolean.TRUE.equals(mount.call(call, key(path), effect));
  }

  private interface Action {
    void run() throws IOException;
  }

  private void run(Call call, Path path, Action action) throws IOException {
    ask(
        call,
        path,
        () -> {
          action.run();
          return true;
        });
  }

  private FileStatus status(Disk.Entry entry) {
    Path path = makeQualified(new Path(null, null, entry.path() + "/"));
    return new FileStatus(entry.length(), entry.isFolder(), 1, BLOCK_SIZE, entry.time(), path);
  }

  @Override
  public FileStatus getFileStatus(Path path) throws IOException {
    return status(get(Call.STATUS, path, () -> disk.status(key(path))));
  }

  @Override
  public FileStatus[] listStatus(Path path) throws IOException {
    return get(Call.LIST, path, () -> disk.list(key(path))).stream()
        .map(this::status)
        .toArray(FileStatus[]::new);
  }

  @Override
  public boolean mkdirs(Path path, FsPermission permission) throws IOException {
    return ask(Call.MAKE_FOLDERS, path, () -> disk.makeFolders(key(path)));
  }

  @Override
  public boolean rename(Path from, Path to) throws IOException {
    return ask(Call.RENAME, to, () -> disk.rename(key(from), key(to)));
  }

  @Override
  public boolean delete(Path path, boolean recursive) throws IOException {
    return ask(Call.DELETE, path, () -> disk.delete(key(path), recursive));
  }

  /** As HDFS has it. */
  public boolean recoverLease(Path path) throws IOException {
    run(Call.RECOVER_LEASE, path, () -> disk.recoverLease(key(path)));
    return true;
  }

  /** As HDFS has it. */
  public boolean isFileClosed(Path path) throws IOException {
    return recoverLease(path);
  }

  @Override
  public FSDataInputStream open(Path path, int bufferSize) throws IOException {
    return new FSDataInputStream(new Input(path, get(Call.OPEN, path, () -> disk.open(key(path)))));
  }

  @Override
  public FSDataOutputStream create(
      Path path,
      FsPermission permission,
      boolean overwrite,
      int bufferSize,
      short replication,
      long blockSize,
      Progressable progress)
      throws IOException {
    Disk.Node file = get(Call.CREATE, path, () -> disk.create(key(path), overwrite));
    return new FSDataOutputStream(new Output(path, file), statistics);
  }

  @Override
  public FSDataOutputStream append(Path path, int bufferSize, Progressable progress) {
    throw new UnsupportedOperationException("Cairn never appends to a closed file");
  }

  @Override
  public void setWorkingDirectory(Path path) {
    throw new UnsupportedOperationException("Cairn uses whole paths");
  }

  @Override
  public Path getWorkingDirectory() {
    return new Path(mount.uri() + "/");
  }

  private final class Input extends FSInputStream {
    private final Path path;
    private final Disk.Node file;
    private final int length;
    private long position;

    Input(Path path, Disk.Node file) {
      this.path = path;
      this.file = file;
      this.length = disk.readableLength(file);
    }

    @Override
    public int read(long from, byte[] into, int offset, int wanted) throws IOException {
      int count = (int) Math.min(wanted, length - from);
      if (count <= 0) {
        return wanted == 0 ? 0 : -1;
      }
      run(Call.READ, path, () -> disk.read(file, (int) from, into, offset, count));
      return count;
    }

    @Override
    public int read(byte[] into, int offset, int wanted) throws IOException {
      int count = read(position, into, offset, wanted);
      position += Math.max(0, count);
      return count;
    }

    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public void seek(long target) throws EOFException {
      if (target > length) {
        throw new EOFException("Cannot seek after EOF");
      }
      position = target;
    }

    @Override
    public long getPos() {
      return position;
    }

    @Override
    public boolean seekToNewSource(long target) {
      return false;
    }
  }

  private final class Output extends OutputStream implements Syncable, StreamCapabilities {
    private final Path path;
    private final Disk.Node file;
    private boolean closed;

    Output(Path path, Disk.Node file) {
      this.path = path;
      this.file = file;
    }

    @Override
    public void write(int value) throws IOException {
      write(new byte[] {(byte) value}, 0, 1);
    }

    /** In two halves, so that a write can fail in its middle. */
    @Override
    public void write(byte[] bytes, int offset, int count) throws IOException {
      int half = count / 2;
      disk.write(file, bytes, offset, half);
      run(Call.WRITE, path, () -> disk.write(file, bytes, offset + half, count - half));
    }

    @Override
    public void hflush() throws IOException {
      run(Call.SYNC, path, () -> disk.flush(file, false));
    }

    @Override
    public void hsync() throws IOException {
      run(Call.SYNC, path, () -> disk.flush(file, true));
    }

    @Override
    public boolean hasCapability(String capability) {
      return capability.equals(HSYNC);
    }

    @Override
    public void close() throws IOException {
      if (!closed) {
        closed = true;
        run(Call.CLOSE, path, () -> disk.close(file));
      }
    }
  }
}
