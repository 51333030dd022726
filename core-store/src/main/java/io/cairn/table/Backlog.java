package io.cairn.table;

import io.cairn.cell.ByteString;
import io.cairn.log.LogState;
import java.io.IOException;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * What a replica lacks of the versions that its source retains, apart from the log. It reads only
 * the version files that are new to the replica.
 */
public final class Backlog {
  /** A version file; a tagged one stands alone, for a version below the floor. */
  public record VersionCopy(long number, boolean tagged, ByteString bytes) {}

  /** Takes version files one at a time, as together they may be large. */
  public interface Receiver {
    void add(VersionCopy copy) throws IOException;
  }

  private final VersionFiles source;
  private final TableVersion newest;
  private final @Nullable TableVersion held;
  private final long firstLacked;

  /** The replica holds a version of the source, or none yet. */
  public Backlog(TableLog source, TableVersion newest, @Nullable TableVersion held) {
    this.source = new VersionFiles(source.fs(), source.layout());
    this.newest = newest;
    this.held = held;
    this.firstLacked = held == null ? 1 : held.number() + 1;
  }

  /** HFiles, sidecars and parts of the mirror, as paths in the source. */
  public List<Path> files() throws IOException {
    TableLayout layout = source.layout();
    Set<Path> files = new LinkedHashSet<>();
    long floor = newest.lineage().floor();
    if (floor >= firstLacked) {
      files.addAll(source.load(source.read(floor)).files(layout));
    }
    for (long number = Math.max(floor + 1, firstLacked); number <= newest.number(); number++) {
      files.addAll(source.read(number).files(layout));
    }
    for (long number : lackedTags()) {
      files.addAll(tagged(number).files(layout));
    }
    if (held != null && !files.isEmpty()) {
      files.removeAll(new HashSet<>(held.files(layout)));
    }
    return files.stream().filter(file -> !layout.log().equals(file.getParent())).toList();
  }

  /** Hands over the version files, oldest first. */
  public void sendVersions(Receiver receiver) throws IOException {
    for (long number : lackedTags()) {
      byte[] whole = VersionFile.encode(Delta.checkpoint(tagged(number), ""));
      receiver.add(new VersionCopy(number, true, ByteString.wrap(whole)));
    }
    long first = Math.max(newest.lineage().floor(), firstLacked);
    while (first > firstLacked && !source.read(first).isCheckpoint()) {
      first--;
    }
    for (long number = first; number <= newest.number(); number++) {
      byte[] bytes = source.bytesOf(source.layout().version(number));
      if (bytes == null) {
        throw source.missing(number);
      }
      receiver.add(new VersionCopy(number, false, ByteString.wrap(bytes)));
    }
  }

  private Set<Long> lackedTags() {
    Set<Long> numbers = new TreeSet<>(newest.lineage().tags().values());
    numbers.removeIf(number -> number < firstLacked || number >= newest.lineage().floor());
    return numbers;
  }

  private TableVersion tagged(long number) throws IOException {
    return new PastVersions(source).version(number, newest).withLog(LogState.NONE);
  }
}
