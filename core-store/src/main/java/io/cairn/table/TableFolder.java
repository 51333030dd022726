package io.cairn.table;

import io.cairn.error.CairnException;
import io.cairn.fs.AtomicFiles;
import io.cairn.fs.DurableFiles;
import io.cairn.fs.FileSystems;
import io.cairn.fs.Renames;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Takes a folder for a table and gives it up again, never touching what is not Cairn's. */
record TableFolder(FileSystem fs, TableLayout layout) {
  void claim() throws IOException {
    // In this order, because a rival makes the mark before anything else.
    if (list(layout.root()).length > 0 && !isMarked()) {
      throw new CairnException(
          "cannot create a table at %s: it exists, and is neither a table nor an empty folder"
              .formatted(layout));
    }
    try {
      AtomicFiles.requireSupport(fs, layout.versions());
    } catch (CairnException e) {
      release(true);
      throw e;
    }
    DurableFiles.createDirectories(fs, layout.versions());
  }

  void release(boolean keepRoot) throws IOException {
    List<Path> folders = new ArrayList<>(List.of(layout.jobs(), layout.head(), layout.versions()));
    Arrays.stream(list(layout.data())).map(FileStatus::getPath).forEach(folders::add);
    folders.addAll(List.of(layout.data(), layout.rejects(), layout.metadata()));
    if (!keepRoot) {
      folders.add(layout.root());
    }
    for (Path folder : folders) {
      if (!deleteIfEmpty(folder)) {
        return;
      }
    }
  }

  void drop() throws IOException {
    if (fs.exists(layout.versions())) {
      Renames.move(fs, layout.versions(), layout.droppedVersions());
    }
    for (FileStatus family : list(layout.data())) {
      if (layout.isFamilyFolder(fs, family)) {
        for (FileStatus file : list(family.getPath())) {
          if (isDataFile(file)) {
            fs.delete(file.getPath(), false);
          }
        }
        deleteIfEmpty(family.getPath());
      }
    }
    deleteIfEmpty(layout.data());
    fs.delete(layout.metadata(), true);
    deleteIfEmpty(layout.root());
  }

  Optional<Path> findForeignFile() throws IOException {
    List<String> own = List.of(layout.metadata().getName(), layout.data().getName());
    for (FileStatus entry : list(layout.root())) {
      if (!own.contains(entry.getPath().getName())) {
        return Optional.of(entry.getPath());
      }
    }
    for (FileStatus family : list(layout.data())) {
      if (!layout.isFamilyFolder(fs, family)) {
        return Optional.of(family.getPath());
      }
      for (FileStatus file : list(family.getPath())) {
        if (!isDataFile(file)) {
          return Optional.of(file.getPath());
        }
      }
    }
    return Optional.empty();
  }

  private static boolean isDataFile(FileStatus file) {
    return file.isFile() && DataFile.isName(file.getPath().getName());
  }

  private boolean deleteIfEmpty(Path folder) throws IOException {
    boolean empty = list(folder).length == 0;
    if (empty) {
      fs.delete(folder, false);
    }
    return empty;
  }

  boolean isMarked() throws IOException {
    return fs.exists(layout.metadata());
  }

  private FileStatus[] list(Path directory) throws IOException {
    return FileSystems.list(fs, directory);
  }
}
