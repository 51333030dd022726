package io.cairn.plan;

import io.cairn.fs.FileSystems;
import io.cairn.fs.Parallel;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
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

  private final Map<Stored, Map<String, Long>> bytesByHost = new HashMap<>();

  /** Asks the file system once for each file. */
  public Locality(List<? extends Split> splits, Configuration conf) throws IOException {
    List<Stored> files =
        splits.stream().<Stored>flatMap(s -> s.stored().stream()).distinct().toList();
    List<Map<String, Long>> found = Parallel.map(files, file -> locate(file, conf));
    for (int i = 0; i < files.size(); i++) {
      bytesByHost.put(files.get(i), found.get(i));
    }
  }

  private static Map<String, Long> locate(Stored file, Configuration conf) throws IOException {
    Map<String, Long> bytes = new HashMap<>();
    for (BlockLocation block : blocksOf(file, conf)) {
      for (String host : block.getHosts()) {
        bytes.merge(host, block.getLength(), Long::sum);
      }
    }
    bytes.remove(NO_HOST);
    return bytes;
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

  /** The hosts that hold most of some of the splits, the best first. */
  public List<String> hostsOf(List<? extends Split> splits) {
    Map<String, Long> weights = new HashMap<>();
    splits.stream()
        .flatMap(split -> split.stored().stream())
        .flatMap(file -> bytesByHost.getOrDefault(file, Map.of()).entrySet().stream())
        .forEach(held -> weights.merge(held.getKey(), held.getValue(), Long::sum));
    long best = weights.values().stream().mapToLong(Long::longValue).max().orElse(0);
    return weights.entrySet().stream()
        .filter(host -> host.getValue() >= best * NEARLY_AS_GOOD)
        .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
        .limit(MOST_HOSTS)
        .map(Map.Entry::getKey)
        .toList();
  }
}
