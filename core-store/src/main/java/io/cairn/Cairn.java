package io.cairn;

import io.cairn.error.CairnException;
import io.cairn.fs.FileSystems;
import io.cairn.hbase.HFileFolder;
import io.cairn.hbase.Snapshot;
import io.cairn.plan.Source;
import io.cairn.table.TableLog;
import java.io.IOException;
import java.time.Instant;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * Opens what a path holds. Opening and reading write nothing.
 *
 * <pre>{@code
 * Source calls = Cairn.source("/data/calls", conf);
 * Projection columns = Projection.of(calls.schema()).select(List.of("caller", "secs"));
 * try (BatchReader rows = ScanPlan.of(calls, ScanSpec.all(), columns).whole().openBatches(conf)) {
 *   while (rows.next()) {
 *     use(rows.batch());
 *   }
 * }
 * }</pre>
 */
public final class Cairn {
  private Cairn() {}

  /** The newest version of a table, an HBase snapshot, or a folder laid out for a bulk load. */
  public static Source source(String path, Configuration conf) throws IOException {
    Path root = FileSystems.qualify(path, conf);
    TableLog log = TableLog.at(root, conf);
    if (log.isMarked()) {
      return Source.of(log.layout(), log.latest());
    }
    FileSystem fs = FileSystems.of(root, conf);
    if (!fs.exists(root)) {
      throw new CairnException(FileSystems.display(root) + " does not exist");
    }
    if (Snapshot.isAt(fs, root)) {
      return Snapshot.open(fs, root);
    }
    return HFileFolder.open(fs, root)
        .orElseThrow(
            () ->
                new CairnException(
                    FileSystems.display(root)
                        + " is not a Cairn table, an HBase snapshot or a folder of FAMILY/HFILE"));
  }

  /** The same for a path that may hold something else, such as files to load, or nothing. */
  public static Optional<Source> findSource(String path, Configuration conf) throws IOException {
    return isSource(FileSystems.qualify(path, conf), conf)
        ? Optional.of(source(path, conf))
        : Optional.empty();
  }

  /** Whether a table, a snapshot or a folder of HFiles is there. */
  public static boolean isSource(Path root, Configuration conf) throws IOException {
    FileSystem fs = FileSystems.of(root, conf);
    return fs.exists(root)
        && fs.getFileStatus(root).isDirectory()
        && (TableLog.at(root, conf).exists()
            || Snapshot.isAt(fs, root)
            || HFileFolder.isAt(fs, root));
  }

  /** A table as one commit left it. */
  public static Source source(String path, Configuration conf, long version) throws IOException {
    TableLog log = table(path, conf);
    return Source.of(log.layout(), log.version(version));
  }

  /** A table as it was at a time. */
  public static Source source(String path, Configuration conf, Instant time) throws IOException {
    TableLog log = table(path, conf);
    return Source.of(log.layout(), log.versionAt(time));
  }

  /** The versions of a table, which need not exist yet. */
  public static TableLog table(String path, Configuration conf) throws IOException {
    return TableLog.at(FileSystems.qualify(path, conf), conf);
  }
}
