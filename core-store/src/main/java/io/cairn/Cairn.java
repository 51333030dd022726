package io.cairn;

import io.cairn.cell.SplitPoints;
import io.cairn.fs.FileSystems;
import io.cairn.hbase.HFileFolder;
import io.cairn.hbase.Misdirections;
import io.cairn.hbase.Snapshot;
import io.cairn.plan.Source;
import io.cairn.store.Store;
import io.cairn.store.StoreOptions;
import io.cairn.table.Commit;
import io.cairn.table.TableDescriptor;
import io.cairn.table.TableLog;
import io.cairn.verify.Verification;
import java.io.IOException;
import java.time.Instant;
import java.util.Optional;
import java.util.function.DoubleConsumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * The way in: {@link #open} gives a {@link Table} for single rows, and {@link #source} whatever a
 * path holds, for large scans that write nothing.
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

  /** Makes an empty table with one region. */
  public static void create(String path, TableDescriptor descriptor) throws IOException {
    create(path, new Configuration(), descriptor, SplitPoints.NONE);
  }

  /**
   * Makes an empty table. Its regions come from keys, from a {@link io.cairn.write.SplitAlgorithm},
   * or from any code.
   */
  public static void create(
      String path, Configuration conf, TableDescriptor descriptor, SplitPoints regions)
      throws IOException {
    table(path, conf).commit(Commit.create(descriptor).regions(regions));
  }

  /** Opens a table as its one writer, with the default options and Hadoop settings. */
  public static Table open(String path) throws IOException {
    return open(path, StoreOptions.DEFAULT);
  }

  /** The same with options. */
  public static Table open(String path, StoreOptions options) throws IOException {
    return open(path, new Configuration(), options);
  }

  /**
   * Opens a table for single rows, as its one writer. If the writer before did not close it, this
   * recovers its log.
   *
   * @throws io.cairn.store.TableBusyException if another writer has it open
   */
  public static Table open(String path, Configuration conf, StoreOptions options)
      throws IOException {
    return new Table(Store.open(FileSystems.qualify(path, conf), conf, options));
  }

  /** Opens a table only for reading, with the default options and Hadoop settings. */
  public static Table openReadOnly(String path) throws IOException {
    return openReadOnly(path, new Configuration(), StoreOptions.DEFAULT);
  }

  /** Opens a table beside its writer, if any, and follows what that writes. Writes nothing. */
  public static Table openReadOnly(String path, Configuration conf, StoreOptions options)
      throws IOException {
    return new Table(Store.openReadOnly(FileSystems.qualify(path, conf), conf, options));
  }

  /** The newest version of a table, an HBase snapshot, or a folder laid out for a bulk load. */
  public static Source source(String path, Configuration conf) throws IOException {
    Path root = FileSystems.qualify(path, conf);
    TableLog log = TableLog.at(root, conf);
    if (log.isMarked()) {
      return Source.latest(log, conf);
    }
    FileSystem fs = FileSystems.of(root, conf);
    if (!fs.exists(root)) {
      throw Misdirections.absent(fs, root);
    }
    if (Snapshot.isAt(fs, root)) {
      return Snapshot.open(fs, root);
    }
    Optional<Source> folder = HFileFolder.open(fs, root);
    if (folder.isEmpty()) {
      throw Misdirections.other(fs, root);
    }
    return folder.get();
  }

  /**
   * The same for a path that may hold something else, such as files to load, or nothing.
   *
   * @hidden
   */
  public static Optional<Source> findSource(String path, Configuration conf) throws IOException {
    return isSource(FileSystems.qualify(path, conf), conf)
        ? Optional.of(source(path, conf))
        : Optional.empty();
  }

  /**
   * Whether a table, a snapshot or a folder of HFiles is there.
   *
   * @hidden
   */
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

  /** The same for a version that is given by its number or by a tag. */
  public static Source source(String path, Configuration conf, String version) throws IOException {
    TableLog log = table(path, conf);
    return Source.of(log.layout(), log.version(version));
  }

  /** A table as it was at a time. */
  public static Source source(String path, Configuration conf, Instant time) throws IOException {
    TableLog log = table(path, conf);
    return Source.of(log.layout(), log.versionAt(time));
  }

  /** Reads every byte of a table, a snapshot or a folder of HFiles, and says what is damaged. */
  public static Verification verify(String path, Configuration conf) throws IOException {
    return verify(path, conf, done -> {});
  }

  /** The same with a listener, which hears how much is done, from 0 to 1. */
  public static Verification verify(String path, Configuration conf, DoubleConsumer progress)
      throws IOException {
    TableLog log = table(path, conf);
    return log.isMarked()
        ? Verification.of(log, conf, progress)
        : Verification.of(source(path, conf), conf, progress);
  }

  /** Compaction, vacuum, tags, indexes, the mirror and replicas of a table. */
  public static Admin admin(String path, Configuration conf) throws IOException {
    return new Admin(table(path, conf), conf);
  }

  /**
   * The versions of a table, which need not exist yet.
   *
   * @hidden
   */
  public static TableLog table(String path, Configuration conf) throws IOException {
    return TableLog.at(FileSystems.qualify(path, conf), conf);
  }
}
