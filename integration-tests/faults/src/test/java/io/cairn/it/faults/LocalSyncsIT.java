package io.cairn.it.faults;

import static io.cairn.it.faults.Engines.cairn;
import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.Cairn;
import io.cairn.Table;
import io.cairn.table.CommitInfo;
import io.cairn.table.TableLog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * A local disk, unlike HDFS, can forget a name too, and the engine reaches it past Hadoop. So the
 * JVM's flight recorder watches what is synced, and in which order.
 */
final class LocalSyncsIT {
  @TempDir Path folder;

  @Test
  void filesAndTheirNamesAreOnDiskBeforeTheCommitThatNamesThem() throws IOException {
    String path = folder.resolve("t").toString();
    List<Path> synced = syncedBy(path);

    TableLog log = Cairn.table(path, Site.CONF);
    Set<org.apache.hadoop.fs.Path> seen = new HashSet<>();
    for (CommitInfo commit : log.history()) {
      int draft = last(synced, ".%020d.json.".formatted(commit.version()));
      assertThat(synced.subList(draft, synced.size())).contains(synced.get(draft).getParent());
      List<Path> before = synced.subList(0, draft);
      for (var needed : log.version(commit.version()).files(log.layout())) {
        Path file = Path.of(needed.toUri().getPath());
        if (seen.add(needed) && !file.toString().endsWith(".lease")) {
          // A log is named while it is empty.
          int written = file.toString().endsWith(".log") ? 0 : last(before, needed.getName());
          assertThat(before.subList(written, draft))
              .as("what is synced between %s and its %s", file, commit.operation())
              .contains(file.getParent());
          assertThat(before).contains(file.getParent().getParent(), Path.of(path), folder);
        }
      }
    }
    assertThat(log.history())
        .map(CommitInfo::operation)
        .contains("append", "flush", "compact", "index", "mirror", "update");
  }

  /** Runs every kind of writer, and returns the files and folders that were synced, in order. */
  private List<Path> syncedBy(String path) throws IOException {
    Path csv = Files.writeString(folder.resolve("rows.csv"), "id,n,note\na,1,x\nz,2,y\n");
    Path events = folder.resolve("syncs.jfr");
    try (Recording recording = new Recording()) {
      recording.enable("jdk.FileForce").withThreshold(Duration.ZERO).withoutStackTrace();
      recording.start();
      Cairn.create(path, Site.CONF, SampleTable.descriptor(), SampleTable.splits("m"));
      cairn("import", csv, path);
      cairn("index", path, "n");
      Engines.sql(path, "UPDATE $t SET n = n + 1");
      try (Table table = Cairn.open(path)) {
        table.typed().put(SampleTable.row("b", 3));
      }
      cairn("compact", path, "--major");
      cairn("mirror", path);
      recording.dump(events);
    }
    return RecordingFile.readAllEvents(events).stream()
        .sorted(Comparator.comparing(RecordedEvent::getEndTime))
        .map(event -> event.getString("path"))
        .filter(Objects::nonNull)
        .map(Path::of)
        .toList();
  }

  private static int last(List<Path> synced, String namePrefix) {
    return IntStream.range(0, synced.size())
        .filter(at -> synced.get(at).getFileName().toString().startsWith(namePrefix))
        .max()
        .orElseThrow(() -> new AssertionError(namePrefix + " has not been synced"));
  }
}
