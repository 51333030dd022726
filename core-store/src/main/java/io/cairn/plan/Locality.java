package io.cairn.plan;

import io.cairn.fs.FileSystems;
import io.cairn.fs.Parallel;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.BlockLocation;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** The hosts that store the files of a scan, for a scheduler to send tasks to. */
public final class Locality {
  private static final int MOST_HOSTS = 3;

  /** A host counts if it holds this share of what the best one holds. */
  private static final double NEARLY_AS_GOOD = 0.8;

  /** What a file system with no hosts answers. */
  private static final String NO_HOST = "localhost";

  private record Block(long offset, long length, List<String> hosts) {}

  private final Map<Stored, List<Block>> blocks = new HashMap<>();

  /** Asks the file system once for each file. */
  public Locality(List<? extends Split> splits, Configuration conf) throws IOException {
    List<Stored> files =
        splits.stream().flatMap(s -> s.extents().stream()).map(Extent::file).distinct().toList();
    List<List<Block>> found = Parallel.map(files, file -> locate(file, conf));
    for (int i = 0; i < files.size(); i++) {
      blocks.put(files.get(i), found.get(i));
    }
  }

  private static List<Block> locate(Stored file, Configuration conf) throws IOException {
    List<Block> found = new ArrayList<>();
    for (BlockLocation block : blocksOf(file, conf)) {
      List<String> hosts = Stream.of(block.getHosts()).filter(it -> !it.equals(NO_HOST)).toList();
      found.add(new Block(block.getOffset(), block.getLength(), hosts));
    }
    return found;
  }

  private static BlockLocation[] blocksOf(Stored file, Configuration conf) throws IOException {
    for (Path path : file.locations()) {
      try {
        // Given a status, a store with no blocks answers without a request.
        FileStatus status = new FileStatus(file.length(), false, 0, 0, 0, path);
        return FileSystems.of(path, conf).getFileBlockLocations(status, 0, file.length());
      } catch (FileNotFoundException e) {
        // It has moved on. If it is nowhere, the task that opens it says so.
      }
    }
    return new BlockLocation[0];
  }

  /** The hosts that hold most of what some of the splits read, the best first. */
  public List<String> hostsOf(List<? extends Split> splits) {
    Map<String, Long> weights = new HashMap<>();
    for (Extent extent : splits.stream().flatMap(split -> split.extents().stream()).toList()) {
      for (Block block : blocks.getOrDefault(extent.file(), List.of())) {
        long bytes = extent.overlap(block.offset(), block.length());
        if (bytes > 0) {
          block.hosts().forEach(host -> weights.merge(host, bytes, Long::sum));
        }
      }
    }
    long best = weights.values().stream().mapToLong(Long::longValue).max().orElse(0);
    return weights.entrySet().stream()
        .filter(host -> host.getValue() >= best * NEARLY_AS_GOOD)
        .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
        .limit(MOST_HOSTS)
        .map(Map.Entry::getKey)
        .toList();
  }
}
