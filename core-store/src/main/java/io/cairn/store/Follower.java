package io.cairn.store;

import io.cairn.cell.FlatRow;
import io.cairn.error.CorruptFileException;
import io.cairn.log.LogState;
import io.cairn.memstore.Memstore;
import io.cairn.table.TableVersion;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps a table that is open only for reading up with its versions and its writer's log. */
final class Follower implements Store.Keeper {
  private final Store.Parts parts;

  /** The segments that the memstore holds, as far as it holds them; null if it is in doubt. */
  private @Nullable LogState replayed;

  private long followedAt = System.nanoTime();

  Follower(Store.Parts parts) throws IOException {
    this.parts = parts;
    parts.status().readOnly();
    refresh();
  }

  /** A file system that fails is borne with for a lease. Damage does not pass by itself. */
  @Override
  public synchronized void refresh() throws IOException {
    try {
      follow();
      followedAt = System.nanoTime();
      parts.status().behind(null);
    } catch (IOException | RuntimeException e) {
      if (e instanceof CorruptFileException
          || System.nanoTime() - followedAt > parts.options().lease().toNanos()) {
        parts.status().behind(e);
      }
      throw e;
    }
  }

  private void follow() throws IOException {
    View view = parts.views().current();
    TableVersion newest =
        parts.table().isNewest(view.version()) ? view.version() : parts.table().find().orElse(null);
    if (newest == null || !newest.isOfSameTable(view.version())) {
      throw parts.status().fenced("has been dropped or renamed");
    }
    LogState log = newest.log();
    LogState known = replayed != null && log.continues(replayed) ? replayed : null;
    Memstore memstore = known == null ? new Memstore() : view.active();
    List<FlatRow> rows = new ArrayList<>();
    LogState read = parts.table().logs().replay(known == null ? log : log.after(known), rows::add);
    replayed = null;
    parts.views().publish(newest, memstore, rows, (row, bytes) -> {});
    if (known == null || newest.number() != view.version().number()) {
      parts.views().show(newest, memstore, List.of());
    }
    replayed = log.pinnedLike(read);
    parts.counters().add(Counter.REPLAYED_ROWS, rows.size());
  }

  @Override
  public void tick() throws IOException {
    refresh();
  }

  @Override
  public void close() {}
}
