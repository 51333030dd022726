package io.cairn.cli;

import java.io.IOException;
import java.net.JarURLConnection;
import java.net.URL;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.regex.Pattern;

/** The classes of the HDFS client, which a {@link Rehearsal} has no name node to run against. */
final class HdfsClasses {
  /** A class of each jar that has some. */
  private static final List<String> JARS =
      List.of(
          "org/apache/hadoop/hdfs/DFSClient.class",
          "org/apache/hadoop/thirdparty/protobuf/Message.class");

  private static final Pattern WANTED =
      Pattern.compile(
          "org/apache/hadoop/(hdfs(?!/web|/server/datanode)|ipc|io/retry|net|security/(proto|token)"
              + "|thirdparty/protobuf)/.*\\.class");

  private HdfsClasses() {}

  /** Loads them, and runs none of their code. */
  static void load() throws IOException {
    ClassLoader loader = HdfsClasses.class.getClassLoader();
    for (String member : JARS) {
      URL url = loader.getResource(member);
      if (url != null && url.openConnection() instanceof JarURLConnection jar) {
        jar.getJarFile().stream()
            .map(JarEntry::getName)
            .filter(WANTED.asMatchPredicate())
            .forEach(file -> load(file, loader));
      }
    }
  }

  private static void load(String file, ClassLoader loader) {
    try {
      Class.forName(file.substring(0, file.lastIndexOf('.')).replace('/', '.'), false, loader);
    } catch (ClassNotFoundException | NoClassDefFoundError needsALibraryOfTheServers) {
      // No client uses it.
    }
  }
}
