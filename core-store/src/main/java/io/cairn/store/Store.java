package io.cairn.store;

import io.cairn.fs.FileSystems;
import io.cairn.fs.Uninterrupted;
import io.cairn.hfile.BlockCache;
import io.cairn.table.TableLog;
import io.cairn.table.TableVersion;
import java.io.Closeable;
import java.io.IOException;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** One open table, put together from its parts. Programs use it through {@code io.cairn.Table}. */
public final class Store implements Closeable {

  /** What reading and writing share. */
  record Parts(
      TableLog table,
      Configuration conf,
      StoreOptions options,
      Views views,
      Reads reads,
      Observers observers,
      Status status,
      Counters counters) {}

  /** What keeps the view up to date: a writer, or a follower of another's log. */
  interface Keeper extends Closeable {
    void refresh() throws IOException;

    /** Is called about twice a second, by one thread. */
    void tick() throws IOException;

    /** Refuses a thread for which closing would wait. */
    default void checkClosable() {}
  }

  private final Parts parts;
  private final OpenFiles files;
  private final Keeper keeper;
  private final Background ticker;
  private boolean closed;

  private Store(Path root, Configuration conf, StoreOptions options, boolean writable)
      throws IOException {
    TableLog table = new TableLog(FileSystems.of(root, conf), root, options.clock());
    TableVersion version = table.latest();
    files = new OpenFiles(table.fs(), table.layout(), options.memory().cache());
    Views views = new Views(files, version);
    Observers observers = new Observers(options.observers());
    Status status = new Status(table.layout());
    Counters counters = new Counters();
    Reads reads =
        new Reads(views, status, observers, options.clock(), counters, table.layout(), conf);
    parts = new Parts(table, conf, options, views, reads, observers, status, counters);
    keeper = writable ? Writer.open(parts) : new Follower(parts);
    ticker = new Background("refresh", parts, this::tick);
    ticker.repeat(options.beat());
  }

  public static Store open(Path root, Configuration conf, StoreOptions options) throws IOException {
    return new Store(root, conf, options, true);
  }

  public static Store openReadOnly(Path root, Configuration conf, StoreOptions options)
      throws IOException {
    return new Store(root, conf, options, false);
  }

  private void tick() throws IOException {
    files.tidy();
    keeper.tick();
  }

  public Reads reads() {
    return parts.reads();
  }

  /** Refuses a table that cannot be written to. */
  public Writer writer() {
    parts.status().checkWritable();
    return (Writer) keeper;
  }

  public TableVersion version() {
    parts.status().checkReadable();
    return parts.views().current().version();
  }

  public void refresh() throws IOException {
    parts.status().checkOpen();
    keeper.refresh();
  }

  public Map<Counter, Long> counters() {
    BlockCache cache = parts.options().memory().cache();
    return parts.counters().snapshot(parts.views().current(), files.reads(), cache);
  }

  /** An interrupt does not cut the last flush short, but is kept. */
  @Override
  public void close() throws IOException {
    keeper.checkClosable();
    Uninterrupted.run(this::closeOnce);
  }

  private synchronized void closeOnce() throws IOException {
    if (!closed) {
      closed = true;
      try (files;
          ticker;
          keeper) {
        parts.status().closing();
      } finally {
        parts.status().closed();
      }
    }
  }
}
