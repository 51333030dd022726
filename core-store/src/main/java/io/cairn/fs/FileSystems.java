package io.cairn.fs;

import io.cairn.error.Names;
import io.cairn.error.UsageException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.UnsupportedFileSystemException;

/** Turns text into paths, and paths into file systems. */
public final class FileSystems {
  private static final Pattern SCHEME = Pattern.compile("[A-Za-z][A-Za-z0-9+.-]*:/");

  private FileSystems() {}

  /**
   * The absolute path that a user means. Apart from a leading {@code scheme:/}, every character
   * stands for itself: spaces, colons, percent signs and glob characters too.
   */
  public static Path qualify(String text, Configuration conf) throws IOException {
    Path path;
    try {
      path = hasScheme(text) ? new Path(text) : literal(text);
    } catch (IllegalArgumentException e) {
      throw new UsageException(Names.quote(text) + " is not a path: " + e.getMessage());
    }
    return of(path, conf).makeQualified(path);
  }

  static boolean hasScheme(String text) {
    return SCHEME.matcher(text).lookingAt();
  }

  /** Whether a name is one of those that Hadoop's jobs pass over in their input. */
  public static boolean isHidden(Path path) {
    return path.getName().startsWith("_") || path.getName().startsWith(".");
  }

  /** An entry of a directory. Unlike {@code new Path(directory, name)}, it allows colons. */
  public static Path child(Path directory, String name) {
    return new Path(directory, literal(name));
  }

  /** The file system of a path; {@link LocalDisk} for a local one. Callers do not close it. */
  public static FileSystem of(Path path, Configuration conf) throws IOException {
    URI uri = path.toUri().getScheme() == null ? FileSystem.getDefaultUri(conf) : path.toUri();
    if (LocalDisk.SCHEME.equals(uri.getScheme())) {
      FileSystem disk = new LocalDisk();
      disk.initialize(uri, conf);
      return disk;
    }
    try {
      return Clients.shared(path, conf);
    } catch (UnsupportedFileSystemException e) {
      throw notInstalled(path, "");
    } catch (RuntimeException e) {
      // Hadoop names the class for s3a and others without bringing their jars.
      if (e.getCause() instanceof ClassNotFoundException missing) {
        throw notInstalled(path, " (" + missing.getMessage() + "): add its jars to the classpath");
      }
      throw e;
    }
  }

  private static UsageException notInstalled(Path path, String detail) {
    return new UsageException(
        "no file system is installed for %s in %s%s"
            .formatted(
                Names.quote(String.valueOf(path.toUri().getScheme())), display(path), detail));
  }

  /** Whether a setting comes from the user or the cluster, not from Hadoop's defaults. */
  public static boolean isGiven(Configuration conf, String key) {
    String[] sources = conf.getPropertySources(key);
    return sources != null && Stream.of(sources).noneMatch(it -> it.endsWith("-default.xml"));
  }

  /** The entries of a directory; none if it does not exist. */
  public static FileStatus[] list(FileSystem fs, Path directory) throws IOException {
    try {
      return fs.listStatus(directory);
    } catch (FileNotFoundException e) {
      return new FileStatus[0];
    }
  }

  /** Deletes a file, or a folder with all that is in it, unless it is gone already. */
  public static void delete(FileSystem fs, Path path) throws IOException {
    if (!fs.delete(path, true) && fs.exists(path)) {
      throw new IOException("cannot delete " + display(path));
    }
  }

  /** A path as messages show it: a local one has no {@code file:} in front. */
  public static String display(Path path) {
    URI uri = path.toUri();
    return Names.printable(
        LocalDisk.SCHEME.equals(uri.getScheme()) ? uri.getPath() : path.toString());
  }

  /** Whether a path, which need not exist, is a folder or lies inside it. Follows local links. */
  public static boolean contains(Path folder, Path path, Configuration conf) throws IOException {
    FileSystem fs = of(folder, conf);
    return fs.getUri().equals(of(path, conf).getUri())
        && resolve(fs, path).startsWith(resolve(fs, folder));
  }

  /** Whether requests are slow, and a rename is a copy that others can see half done. */
  public static boolean isObjectStore(FileSystem fs) {
    return "s3a".equals(fs.getUri().getScheme());
  }

  /** Whether a path is a symbolic link, which only a local disk has. */
  public static boolean isLink(FileSystem fs, Path path) {
    return isLocal(fs) && Files.isSymbolicLink(toLocal(fs, path));
  }

  /** The real path, ending in a slash. */
  private static String resolve(FileSystem fs, Path path) throws IOException {
    String resolved =
        isLocal(fs)
            ? toLocal(fs, path).toFile().getCanonicalPath()
            : fs.makeQualified(path).toUri().getPath();
    return resolved.endsWith("/") ? resolved : resolved + "/";
  }

  static boolean isLocal(FileSystem fs) {
    return LocalDisk.SCHEME.equals(fs.getUri().getScheme());
  }

  static java.nio.file.Path toLocal(FileSystem fs, Path path) {
    return java.nio.file.Path.of(fs.makeQualified(path).toUri().getPath());
  }

  private static Path literal(String text) {
    return new Path(null, null, text);
  }
}
