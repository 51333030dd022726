package io.cairn.input;

import io.cairn.error.CairnException;
import io.cairn.fs.FileSystems;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.GlobPattern;
import org.apache.hadoop.fs.Path;

/** Finds the files that files, folders and globs stand for. */
public final class InputFiles {

  private final Map<Path, InputFile> found = new LinkedHashMap<>();

  private InputFiles() {}

  /**
   * Lists each file once, in the order of the arguments and then by name. Within folders and globs,
   * names that begin with {@code _} or {@code .} are skipped. A name that exists is never a glob.
   */
  public static List<InputFile> list(List<String> inputs, Configuration conf) throws IOException {
    InputFiles files = new InputFiles();
    for (String input : inputs) {
      files.add(FileSystems.qualify(input, conf), conf);
    }
    return List.copyOf(files.found.values());
  }

  private void add(Path input, Configuration conf) throws IOException {
    FileSystem fs = FileSystems.of(input, conf);
    String name = FileSystems.display(input);
    if (fs.exists(input)) {
      FileStatus entry = fs.getFileStatus(input);
      if (!visit(fs, entry, Partition.upTo(entry.isDirectory() ? input : input.getParent()))) {
        throw new CairnException("there are no files to load in " + name);
      }
      return;
    }
    FileStatus[] matches = fs.globStatus(input);
    if (matches == null) {
      throw new CairnException("the input " + name + " does not exist");
    }
    Path base = input;
    while (new GlobPattern(base.toUri().getPath()).hasWildcard()) {
      base = base.getParent();
    }
    boolean any = false;
    for (FileStatus match : sorted(matches)) {
      List<Partition> partitions = new ArrayList<>();
      boolean hidden = false;
      for (Path part = match.getPath(); part.depth() > base.depth(); part = part.getParent()) {
        hidden |= FileSystems.isHidden(part);
        if (part.depth() < match.getPath().depth() || match.isDirectory()) {
          partitions.addAll(0, Partition.of(part));
        }
      }
      partitions.addAll(0, Partition.upTo(base));
      any |= !hidden && visit(fs, match, partitions);
    }
    if (!any) {
      throw new CairnException("no file matches " + name);
    }
  }

  private boolean visit(FileSystem fs, FileStatus entry, List<Partition> partitions)
      throws IOException {
    Path path = entry.getPath();
    if (!entry.isDirectory()) {
      found.putIfAbsent(path, new InputFile(path, entry.getLen(), partitions));
      return true;
    }
    boolean any = false;
    for (FileStatus child : sorted(fs.listStatus(path))) {
      if (!FileSystems.isHidden(child.getPath())) {
        List<Partition> below = new ArrayList<>(partitions);
        if (child.isDirectory()) {
          below.addAll(Partition.of(child.getPath()));
        }
        any |= visit(fs, child, below);
      }
    }
    return any;
  }

  private static List<FileStatus> sorted(FileStatus[] entries) {
    return Arrays.stream(entries).sorted().toList();
  }
}
