package io.cairn.store;

import io.cairn.api.Durability;
import io.cairn.cell.FlatRow;
import io.cairn.cell.SplitPoints;
import io.cairn.memstore.Memstore;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Takes groups of changes into the log and then the memstore, and freezes the memstore when it is
 * full. It is used only in the turn of the {@link WriteQueue}.
 */
final class Intake {
  private final StoreOptions options;
  private final Views views;
  private final Reads reads;
  private final Fence fence;
  private final Journal journal;
  private final Status status;
  private final Counters counters;
  private final Stamps stamps;
  private final Barriers barriers;
  private volatile Filling filling;

  /** What is known about the memstore that takes writes. */
  private static final class Filling {
    final Memstore rows;
    final SplitPoints regions;
    final long[] regionBytes;
    volatile long firstWrite = Long.MAX_VALUE;
    long largestRegion;
    long logBytes;
    boolean unlogged;

    Filling(View view) {
      rows = view.active();
      regions = view.version().regions();
      regionBytes = new long[regions.rangeCount()];
    }

    void grow(FlatRow row, long bytes) {
      int region = regions.indexOf(row.key());
      regionBytes[region] += bytes;
      largestRegion = Math.max(largestRegion, regionBytes[region]);
    }
  }

  Intake(Store.Parts parts, Fence fence, Journal journal) {
    this.options = parts.options();
    this.views = parts.views();
    this.reads = parts.reads();
    this.status = parts.status();
    this.counters = parts.counters();
    this.fence = fence;
    this.journal = journal;
    this.stamps = new Stamps(views.current().version().log().lastStamp());
    this.barriers = new Barriers(fence, options);
    this.filling = new Filling(views.current());
  }

  /** Returns whether the memstore has been frozen. */
  boolean write(List<WriteQueue.Request> group) throws IOException {
    status.checkWritable();
    long now = options.clock().millis();
    List<FlatRow> claims = claimsOf(group);
    View view = claims.isEmpty() ? advanceTo(fence.check(), now) : claim(claims, now);
    Draft draft = new Draft(view, reads, stamps);
    List<FlatRow> logged = new ArrayList<>();
    Durability level = stage(group, draft, logged);
    Filling target = fillingOf(view);
    if (!logged.isEmpty()) {
      target.logBytes += journal.append(view, logged, stamps.latest(), level);
    }
    try {
      if (level.compareTo(Durability.SYNC_WAL) >= 0) {
        fence.check();
      }
    } finally {
      // Other readers have what is in the log, whether or not it is acknowledged.
      if (!draft.rows().isEmpty()) {
        target.unlogged |= logged.size() < draft.rows().size();
        target.firstWrite = Math.min(target.firstWrite, now);
        publish(draft, target);
      }
    }
    return (target.largestRegion >= options.flushBytes() || target.logBytes >= options.logBytes())
        && freeze();
  }

  private View advanceTo(View view, long now) {
    stamps.advanceTo(Math.max(now, view.version().lastStamp() + 1));
    return view;
  }

  /** The rows that are read for writes which other processes see at once, each with no cell. */
  private static List<FlatRow> claimsOf(List<WriteQueue.Request> group) {
    List<FlatRow> claims = new ArrayList<>();
    for (WriteQueue.Request request : group) {
      if (request.change.durability().compareTo(Durability.SYNC_WAL) >= 0) {
        request.change.needed().forEach(get -> claims.add(FlatRow.empty(get.row().view())));
      }
    }
    return claims;
  }

  /**
   * Logs what is about to be read, and returns the view in which to read it. The writer logs and
   * then looks for a barrier, and a bulk commit sets its barrier and then looks at the log, so one
   * of the two sees the other.
   */
  private View claim(List<FlatRow> claims, long now) throws IOException {
    while (true) {
      View view = advanceTo(barriers.pass(fence.check()), now);
      fillingOf(view).logBytes += journal.claim(view, claims, stamps.upcoming());
      if (fence.check().version().number() == view.version().number()) {
        return view;
      }
    }
  }

  private void publish(Draft draft, Filling target) {
    try {
      views.publish(draft.view().version(), target.rows, draft.rows(), target::grow);
      counters.add(Counter.MUTATIONS, draft.rows().size());
    } catch (RuntimeException | Error e) {
      // The memstore holds a part of the group, and must be neither read nor flushed.
      FencedException lost = status.fenced("must be opened again to recover its log");
      lost.addSuppressed(e);
      throw lost;
    }
  }

  /** Returns the strongest level among the changes that have not failed. */
  private static Durability stage(
      List<WriteQueue.Request> group, Draft draft, List<FlatRow> logged) {
    Durability strongest = Durability.SKIP_WAL;
    for (WriteQueue.Request request : group) {
      int before = draft.rows().size();
      try {
        request.change.stage(draft);
        Durability level = request.change.durability();
        strongest = level.compareTo(strongest) > 0 ? level : strongest;
        if (level != Durability.SKIP_WAL) {
          logged.addAll(draft.rows().subList(before, draft.rows().size()));
        }
      } catch (Throwable e) {
        // Observers and checks may throw anything, and it concerns only their own caller.
        draft.cutTo(before);
        request.fail(e);
      }
    }
    return strongest;
  }

  private Filling fillingOf(View view) {
    if (!filling.rows.equals(view.active())) {
      filling = new Filling(view);
    }
    return filling;
  }

  /** Whether the memstore has a write that is due to be flushed for its age. Any thread may ask. */
  boolean isOld() {
    return options.clock().millis() - filling.firstWrite >= options.flushAge().toMillis();
  }

  /** Whether any memstore has rows that are nowhere else. */
  boolean holdsUnlogged() {
    View view = views.current();
    return fillingOf(view).unlogged || view.frozen().stream().anyMatch(View.Frozen::unlogged);
  }

  /**
   * Makes the memstore ready for a flush, unless it has neither rows nor claims, or may hold half
   * of a group.
   */
  boolean freeze() {
    View view = views.current();
    Filling full = fillingOf(view);
    if ((full.rows.isEmpty() && full.logBytes == 0) || status.isFenced()) {
      return false;
    }
    views.freeze(new View.Frozen(full.rows, journal.end(view), stamps.latest(), full.unlogged));
    filling = new Filling(views.current());
    return true;
  }
}
