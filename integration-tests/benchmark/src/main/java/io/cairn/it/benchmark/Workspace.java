package io.cairn.it.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;

/** The work folder: {@code inputs} and {@code logs} stay from run to run, {@code scratch} goes. */
record Workspace(Path folder) {
  interface Maker {
    void make(Path path) throws IOException, InterruptedException;
  }

  /** The input of this name, which is made unless an earlier run finished making it. */
  Path input(String name, Maker maker) throws IOException, InterruptedException {
    Path path = child("inputs", name);
    if (!Files.exists(path)) {
      System.err.println("Preparing " + path);
      Path unfinished = scratch(name);
      maker.make(unfinished);
      Files.move(unfinished, path);
    }
    return path;
  }

  /** A path at which there is nothing. */
  Path scratch(String name) throws IOException {
    Path path = child("scratch", name);
    FileUtils.deleteQuietly(path.toFile());
    return path;
  }

  Path log(String name) throws IOException {
    return child("logs", name);
  }

  void clearScratch() throws IOException {
    FileUtils.deleteDirectory(folder.resolve("scratch").toFile());
  }

  private Path child(String parent, String name) throws IOException {
    return Files.createDirectories(folder.resolve(parent)).resolve(name);
  }
}
