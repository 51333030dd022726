package io.cairn.fs;

import io.cairn.error.Failures;
import java.io.IOException;
import java.security.PrivilegedExceptionAction;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.UserGroupInformation;

/** Hadoop's file systems, each of which acts as the user who got it, on whatever thread. */
final class Clients {
  /** A file system does not tell its user. */
  private static final Map<FileSystem, UserGroupInformation> USERS =
      Collections.synchronizedMap(new WeakHashMap<>());

  private Clients() {}

  /** The one that the present user shares in this process. */
  static FileSystem shared(Path path, Configuration conf) throws IOException {
    FileSystem fs = path.getFileSystem(conf);
    USERS.putIfAbsent(fs, UserGroupInformation.getCurrentUser());
    return fs;
  }

  /** Another for the same place and user, with other settings. The caller closes it. */
  static FileSystem another(FileSystem fs, Configuration conf) throws IOException {
    PrivilegedExceptionAction<FileSystem> connect = () -> FileSystem.newInstance(fs.getUri(), conf);
    try {
      return USERS.getOrDefault(fs, UserGroupInformation.getCurrentUser()).doAs(connect);
    } catch (InterruptedException e) {
      throw Failures.interrupted();
    }
  }
}
