package io.cairn.it.benchmark;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.FileUtils;

/** The HFiles below a folder that HBase has laid out. */
final class StoreFiles {
  private StoreFiles() {}

  static List<Path> under(Path folder, Shape shape) {
    return FileUtils.listFiles(folder.toFile(), null, true).stream()
        .filter(file -> shape.families().contains(file.getParentFile().getName()))
        .filter(file -> !file.isHidden())
        .map(File::toPath)
        .toList();
  }

  /** A folder of links to them, laid out for a bulk load. */
  static Path gather(Path folder, Shape shape, Workspace workspace) throws IOException {
    Path all = workspace.scratch("store-files");
    for (Path file : under(folder, shape)) {
      Path inFamily = file.subpath(file.getNameCount() - 2, file.getNameCount());
      FileUtils.createParentDirectories(all.resolve(inFamily).toFile());
      Files.createLink(all.resolve(inFamily), file);
    }
    return all;
  }
}
