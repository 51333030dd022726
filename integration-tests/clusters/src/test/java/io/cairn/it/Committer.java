package io.cairn.it;

import io.cairn.fs.FileSystems;
import io.cairn.table.Commit;
import io.cairn.table.CommitInfo;
import io.cairn.table.Family;
import io.cairn.table.TableDescriptor;
import io.cairn.table.TableLog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;

/**
 * A process that commits to a table as fast as it can, and prints each commit that it was told it
 * won. Its arguments are the table, and a folder in which the rivals meet before they start.
 */
final class Committer {
  static final int RIVALS = 3;
  static final int COMMITS = 12;

  private Committer() {}

  static String describe(CommitInfo commit) {
    return commit.version() + " " + commit.id();
  }

  public static void main(String[] arguments) throws IOException, InterruptedException {
    Configuration conf = new Configuration();
    TableLog log = TableLog.at(FileSystems.qualify(arguments[0], conf), conf);
    TableDescriptor descriptor = new TableDescriptor(null, List.of(Family.named("d")));
    meetRivals(Path.of(arguments[1]));
    for (int i = 0; i < COMMITS; i++) {
      System.out.println(describe(log.commit(Commit.append(descriptor)).commit()));
    }
  }

  private static void meetRivals(Path folder) throws IOException, InterruptedException {
    Files.createTempFile(folder, "ready", "");
    while (true) {
      try (Stream<Path> ready = Files.list(folder)) {
        if (ready.count() == RIVALS) {
          return;
        }
      }
      Thread.sleep(5);
    }
  }
}
