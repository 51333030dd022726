package io.cairn.it;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;

/** What the build has left in the source tree, whose root is the property {@code cairn.home}. */
public final class Project {
  private Project() {}

  public static Path file(String relativePath) {
    String home = Objects.requireNonNull(System.getProperty("cairn.home"), "cairn.home is not set");
    return Path.of(home).toAbsolutePath().normalize().resolve(relativePath);
  }

  /** The libraries of a module, without its own classes. */
  public static String libraries(String module) throws IOException {
    return Files.readString(file(module + "/target/classpath.txt")).strip();
  }

  public static String classes(String module) {
    return file(module + "/target/classes").toString();
  }
}
