package io.cairn.cli.shell;

import io.cairn.Cairn;
import io.cairn.Table;
import io.cairn.error.CairnException;
import io.cairn.error.Names;
import io.cairn.hfile.BlockCache;
import io.cairn.store.StoreMemory;
import io.cairn.store.StoreOptions;
import io.cairn.table.TableLog;
import io.cairn.table.TableVersion;
import io.cairn.upkeep.Upkeep;
import io.cairn.warehouse.QualifiedName;
import java.io.Closeable;
import java.io.IOException;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** A table that statements have used. It becomes the table's writer only for one that writes. */
final class OpenTable implements Closeable {
  private static final long HEAP = Runtime.getRuntime().maxMemory();

  // The room is for indexes and bloom filters. Statements seldom come back to a data block, and
  // filling the cache with those would slow them by a third.
  private static final BlockCache CACHE = new BlockCache(Math.min(HEAP / 8, 256 << 20), 4 << 20);

  private static final StoreOptions OPTIONS =
      StoreOptions.DEFAULT.withMemory(new StoreMemory(HEAP / 4, CACHE));

  private final QualifiedName name;
  private final TableLog log;
  private final Configuration conf;
  private final TableVersion first;
  private final Looks looks;
  private TableVersion seen;
  private long seenInRound;
  private long refreshedInRound;
  private @Nullable Table rows;
  private boolean writes;

  OpenTable(QualifiedName name, TableLog log, Configuration conf, Looks looks) throws IOException {
    this.name = name;
    this.log = log;
    this.conf = conf;
    this.looks = looks;
    this.first = log.latest();
    this.seen = first;
  }

  QualifiedName name() {
    return name;
  }

  TableLog log() {
    return log;
  }

  TableVersion version() throws IOException {
    seen = hasSeenNewest() ? seen : log.latest();
    return seen;
  }

  /** Whether another process has dropped or renamed the table, and perhaps made another. */
  boolean isGone() throws IOException {
    Optional<TableVersion> newest = hasSeenNewest() ? Optional.of(seen) : log.find();
    return newest.filter(first::isOfSameTable).isEmpty();
  }

  private boolean hasSeenNewest() throws IOException {
    long round = looks.round();
    if (seenInRound != round && log.isNewest(seen)) {
      seenInRound = round;
    }
    return seenInRound == round;
  }

  boolean isDisabled() throws IOException {
    return version().lineage().disabled();
  }

  void requireEnabled() throws IOException {
    if (isDisabled()) {
      throw new CairnException("table " + Names.quote(toString()) + " is disabled");
    }
  }

  /** Shows all that any process had written when the statement arrived. */
  Table reader() throws IOException {
    requireEnabled();
    long round = looks.round();
    if (rows == null) {
      rows = Cairn.openReadOnly(log.layout().root().toString(), conf, OPTIONS);
    } else if (refreshedInRound != round) {
      rows.refresh();
    }
    refreshedInRound = round;
    return rows;
  }

  Table writer() throws IOException {
    requireEnabled();
    if (rows == null || !writes) {
      close();
      rows = Cairn.open(log.layout().root().toString(), conf, OPTIONS);
      writes = true;
    }
    return rows;
  }

  /** Leaves the table with no writer and nothing in its log, even if its last writer died. */
  void settle() throws IOException {
    close();
    if (!version().log().isIdle()) {
      writer();
      close();
    }
  }

  /** Compactions and splits need not be the writer, so they work beside one. */
  Upkeep upkeep() throws IOException {
    requireEnabled();
    close();
    return Upkeep.of(log, conf);
  }

  /** Flushes, and lets other writers in. The next statement opens the table again. */
  @Override
  public void close() throws IOException {
    try (Table closing = rows) {
      rows = null;
      writes = false;
    }
  }

  @Override
  public String toString() {
    return Tables.textOf(name);
  }
}
