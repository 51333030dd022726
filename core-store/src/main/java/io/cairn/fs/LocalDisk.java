package io.cairn.fs;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;

/**
 * The local file system, without two habits of Hadoop's own: it writes no {@code .crc} files, and
 * it starts no {@code chmod} or {@code ls} process to set or read a permission.
 */
public final class LocalDisk extends RawLocalFileSystem {
  static final String SCHEME = "file";

  /**
   * The same as a value for {@code fs.file.impl}, which Hadoop casts to {@link LocalFileSystem}.
   */
  public static final class ForJobs extends LocalFileSystem {
    public ForJobs() {
      super(new LocalDisk());
      setWriteChecksum(false);
      setVerifyChecksum(false);
    }

    @Override
    public Path getChecksumFile(Path file) {
      return FileSystems.child(file.getParent(), "." + file.getName() + ".crc");
    }
  }

  @Override
  public String getScheme() {
    return SCHEME;
  }

  @Override
  public FileStatus getFileStatus(Path path) throws IOException {
    PosixFileAttributes file;
    try {
      file = Files.readAttributes(pathToFile(path).toPath(), PosixFileAttributes.class);
    } catch (AccessDeniedException e) {
      throw new AccessDeniedException(e.getFile(), null, "permission denied");
    } catch (FileSystemException e) {
      // A failing disk must not pass for a missing file, which a listing would leave out.
      if (!(e instanceof NoSuchFileException) && pathToFile(path).getParentFile().isDirectory()) {
        throw e;
      }
      throw new FileNotFoundException(FileSystems.display(path) + " does not exist");
    }
    return new FileStatus(
        file.size(),
        file.isDirectory(),
        1,
        getDefaultBlockSize(path),
        file.lastModifiedTime().toMillis(),
        file.lastAccessTime().toMillis(),
        FsPermission.valueOf("-" + PosixFilePermissions.toString(file.permissions())),
        file.owner().getName(),
        file.group().getName(),
        makeQualified(path));
  }

  @Override
  public void setPermission(Path path, FsPermission permission) throws IOException {
    String symbols =
        permission.getUserAction().SYMBOL
            + permission.getGroupAction().SYMBOL
            + permission.getOtherAction().SYMBOL;
    Files.setPosixFilePermissions(
        pathToFile(path).toPath(), PosixFilePermissions.fromString(symbols));
  }
}
