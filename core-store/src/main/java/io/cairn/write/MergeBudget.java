package io.cairn.write;

import io.cairn.fs.FileSystems;
import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import org.apache.hadoop.fs.FileSystem;

/**
 * How many runs one task can merge.
 *
 * @param memoryBytes for the buffers of all its runs
 * @param readBytes what it should read of a run at once
 */
public record MergeBudget(int memoryBytes, int readBytes) implements Serializable {
  private static final int MEMORY_BYTES = 64 << 20;
  private static final int READ_BYTES = 256 << 10;
  private static final int OBJECT_READ_BYTES = 4 << 20;
  private static final int LEAST_READ_BYTES = 4 << 10;

  public static MergeBudget on(FileSystem fs) {
    return new MergeBudget(
        MEMORY_BYTES, FileSystems.isObjectStore(fs) ? OBJECT_READ_BYTES : READ_BYTES);
  }

  /** The memory that a task wants for merging these. */
  public long wantedFor(List<Run> runs) {
    return runs.stream().mapToLong(run -> run.bufferBytes(readBytes)).sum();
  }

  /** The size of reads for a task that has this much memory. */
  public int readBytesWithin(long grantedBytes, List<Run> runs) {
    return grantedBytes >= wantedFor(runs)
        ? readBytes
        : (int) Math.max(LEAST_READ_BYTES, Math.min(readBytes, grantedBytes / runs.size()));
  }

  /**
   * The groups of runs that must each become one run first; none if a task can merge all. They are
   * the shortest runs, and no more than it takes.
   */
  public List<List<Run>> groupsToMergeFirst(List<Run> runs) {
    Deque<Run> rest = new ArrayDeque<>();
    runs.stream().sorted(Comparator.comparingLong(Run::bytes)).forEach(rest::add);
    List<List<Run>> groups = new ArrayList<>();
    // Two runs are merged whatever their longest rows take.
    long excess = runs.size() <= 2 ? 0 : wantedFor(runs) - memoryBytes;
    while (excess > 0 && rest.size() >= 2) {
      List<Run> group = new ArrayList<>();
      long apart = 0;
      long together = readBytes;
      while (!rest.isEmpty()) {
        long buffer = rest.getFirst().bufferBytes(readBytes);
        if (group.size() >= 2 && (apart - together >= excess || apart + buffer > memoryBytes)) {
          break;
        }
        group.add(rest.removeFirst());
        apart += buffer;
        together = Math.max(together, buffer);
      }
      excess -= apart - together;
      groups.add(group);
    }
    return groups;
  }
}
