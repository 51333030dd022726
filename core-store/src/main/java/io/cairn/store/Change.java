package io.cairn.store;

import io.cairn.api.Append;
import io.cairn.api.Check;
import io.cairn.api.Delete;
import io.cairn.api.Durability;
import io.cairn.api.Get;
import io.cairn.api.Increment;
import io.cairn.api.KeyValue;
import io.cairn.api.Mutation;
import io.cairn.api.Operation;
import io.cairn.api.Put;
import io.cairn.api.Row;
import io.cairn.cell.FlatRow;
import io.cairn.error.CairnException;
import io.cairn.error.UsageException;
import io.cairn.table.TableVersion;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Operations that are written in their order, all or none. The caller's thread checks and encodes
 * what it can; what depends on the rows is left as steps for the thread that writes the group.
 */
final class Change {
  /** With the limit of a group, this keeps a record of the log within an array. */
  private static final long MOST_BYTES = 1L << 30;

  private interface Step {
    void run(Draft draft) throws IOException;
  }

  // Not the view, whose memstores a buffer that fills slowly would keep in the heap.
  private final TableVersion version;
  private final int largestCell;
  private final Observers observers;
  private final Durability usualDurability;
  private final MutationEncoder encoder;
  private final List<Step> steps = new ArrayList<>();
  private final List<Mutation> observed = new ArrayList<>();
  private final List<Get> needed = new ArrayList<>();
  private Durability durability = Durability.SKIP_WAL;
  private long bytes;

  Change(View view, StoreOptions options, Observers observers, @Nullable TypeCheck types) {
    this.version = view.version();
    this.largestCell = options.largestCell();
    this.observers = observers;
    this.usualDurability = options.durability();
    this.encoder = new MutationEncoder(view, largestCell, types);
  }

  /** The strongest that any of the mutations asks for. */
  Durability durability() {
    return durability;
  }

  long bytes() {
    return bytes;
  }

  boolean isEmpty() {
    return steps.isEmpty();
  }

  /** Whether the table still has the families and columns that this change is checked against. */
  boolean isFor(View view) {
    return view.version().descriptor().equals(version.descriptor());
  }

  /** Reads that the steps will make. */
  List<Get> needed() {
    return needed;
  }

  /**
   * Adds an operation. If that throws, the change is as it was.
   *
   * @param result is told what a get finds, or the new cells of an increment or an append
   */
  void add(Operation operation, Consumer<Row> result) throws IOException {
    int stepCount = steps.size();
    int observedCount = observed.size();
    int neededCount = needed.size();
    Durability level = durability;
    long size = bytes;
    try {
      if (operation instanceof Get given) {
        Get get = need(observers.beforeGet(given));
        steps.add(draft -> result.accept(observers.afterGet(get, draft.read(get))));
      } else {
        plan((Mutation) operation, true, result, steps);
      }
    } catch (IOException | RuntimeException e) {
      steps.subList(stepCount, steps.size()).clear();
      observed.subList(observedCount, observed.size()).clear();
      needed.subList(neededCount, needed.size()).clear();
      durability = level;
      bytes = size;
      throw e;
    }
  }

  /** Adds mutations that are written, and shown to observers, only if a check passes. */
  void addIf(Check check, List<? extends Mutation> mutations, Runnable passed) throws IOException {
    Get get = need(observers.beforeGet(check.get()));
    for (Mutation mutation : mutations) {
      plan(mutation, false, row -> {}, new ArrayList<>());
    }
    steps.add(
        draft -> {
          if (check.test().test(observers.afterGet(get, draft.read(get)))) {
            for (Mutation mutation : mutations) {
              runNow(mutation, true, draft);
            }
            passed.run();
          }
        });
  }

  /** The key goes into the log before the row is read, so it is checked here. */
  private Get need(Get get) {
    MutationEncoder.checkKey(get.row());
    needed.add(get);
    return get;
  }

  private void plan(Mutation given, boolean observe, Consumer<Row> result, List<Step> into)
      throws IOException {
    Mutation mutation = observe ? observers.copyOf(given) : given;
    Durability level = mutation.durability().orElse(usualDurability);
    durability = level.compareTo(durability) > 0 ? level : durability;
    if (mutation instanceof Increment || mutation instanceof Append) {
      encoder.checkShape(mutation);
      Get get = need(Updates.columnsOf(mutation));
      into.add(draft -> result.accept(update(mutation, get, observe, draft)));
      return;
    }
    List<Mutation> added = observe ? observers.before(mutation) : List.of();
    if (mutation instanceof Delete delete && Updates.needsVersions(delete)) {
      encoder.checkShape(delete);
      Get get = need(Updates.columnsOf(delete).allVersions());
      List<KeyValue> markers = delete.cells();
      into.add(draft -> deleteVersions(get, markers, draft));
    } else {
      FlatRow row =
          mutation instanceof Put put ? encoder.encode(put) : encoder.encode((Delete) mutation);
      count(row);
      into.add(
          mutation instanceof Delete delete && delete.cells().isEmpty()
              ? deleteRow(delete.copy(), row)
              : draft -> draft.write(row));
    }
    for (Mutation extra : added) {
      plan(extra, false, row -> {}, into);
    }
    if (observe && !observers.isEmpty()) {
      observed.add(mutation);
    }
  }

  /** The row may have got another family by the time that it is deleted. */
  private Step deleteRow(Delete delete, FlatRow markers) {
    return draft ->
        draft.write(
            isFor(draft.view())
                ? markers
                : new MutationEncoder(draft.view(), largestCell, null).encode(delete));
  }

  private void count(FlatRow row) {
    if (bytes + row.size() > MOST_BYTES) {
      throw new UsageException("one batch can hold at most 1 GiB: write it in several");
    }
    bytes += row.size();
  }

  private void deleteVersions(Get get, List<KeyValue> markers, Draft draft) throws IOException {
    List<KeyValue> settled = Updates.withVersions(markers, draft.read(get));
    if (!settled.isEmpty()) {
      draft.write(encoder.encodeMarkers(get.row(), settled));
    }
  }

  private Row update(Mutation mutation, Get get, boolean observe, Draft draft) throws IOException {
    List<FlatRow> written = new ArrayList<>();
    for (Put put : Updates.result(mutation, draft.read(get), draft.stampOf(mutation.row()))) {
      int position = draft.rows().size();
      runNow(put, observe, draft);
      written.add(draft.rows().get(position));
    }
    return new Row(written.stream().reduce(FlatRow::over).orElseThrow());
  }

  private void runNow(Mutation mutation, boolean observe, Draft draft) throws IOException {
    List<Step> now = new ArrayList<>();
    plan(mutation, observe, row -> {}, now);
    for (Step step : now) {
      step.run(draft);
    }
  }

  void stage(Draft draft) throws IOException {
    View now = draft.view();
    if (now.epoch() != version.log().epoch() && !isFor(now)) {
      throw new CairnException(
          "the table was replaced by one with other columns during this write,"
              + " so nothing was written");
    }
    for (Step step : steps) {
      step.run(draft);
    }
  }

  /** Calls the observers of a change that has been written. */
  void finish() throws IOException {
    for (Mutation mutation : observed) {
      observers.after(mutation);
    }
  }
}
