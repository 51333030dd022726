package io.cairn.it;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;

/** A cluster's folder. It is outside the project, for neither HBase nor HDFS copes with a space. */
final class ClusterHome {
  private ClusterHome() {}

  /** Makes one that is deleted when the JVM exits. */
  static Path create() throws IOException {
    Path home = Files.createTempDirectory("cairn-cluster");
    Runtime.getRuntime().addShutdownHook(new Thread(() -> FileUtils.deleteQuietly(home.toFile())));
    return home;
  }
}
