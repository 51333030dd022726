package io.cairn.store;

import io.cairn.api.Check;
import io.cairn.api.Get;
import io.cairn.api.Mutation;
import io.cairn.api.Operation;
import io.cairn.api.Row;
import io.cairn.cell.FlatRow;
import io.cairn.error.UsageException;
import io.cairn.log.LogState;
import io.cairn.memstore.Memstore;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The writing half of an open table: admits changes, and runs the work in the background. */
public final class Writer implements Store.Keeper, StoreMemory.Member {
  private final Store.Parts parts;
  private final Tenure tenure;
  private final Background heartbeat;
  private final Fence fence;
  private final Journal journal;
  private final Intake intake;
  private final WriteQueue queue;
  private final Flusher flusher;
  private final Maintenance maintenance;
  private final BackPressure backPressure;
  private final Background flushes;
  private volatile @Nullable Memstore tooLarge;

  private Writer(
      Store.Parts parts, Tenure tenure, Background heartbeat, Fence fence, Flusher flusher) {
    this.parts = parts;
    this.tenure = tenure;
    this.heartbeat = heartbeat;
    this.fence = fence;
    this.flusher = flusher;
    this.journal = new Journal(parts, fence);
    this.intake = new Intake(parts, fence, journal);
    this.queue = new WriteQueue(this::writeGroup);
    this.maintenance = new Maintenance(parts, fence);
    this.backPressure = new BackPressure(parts, this, maintenance);
    this.flushes = new Background("flush", parts, this::flushInBackground);
  }

  static Writer open(Store.Parts parts) throws IOException {
    Tenure tenure = Tenure.take(parts.table(), parts.options().lease());
    // On a thread of its own, so that a long recovery or a slow write does not look like a stall.
    Background heartbeat = new Background("heartbeat", parts, () -> renew(tenure, parts.status()));
    try {
      heartbeat.repeat(parts.options().beat());
      parts.views().show(tenure.first(), new Memstore(), List.of());
      Fence fence = new Fence(parts.table(), tenure, parts.views(), parts.status());
      Flusher flusher = new Flusher(parts, tenure, fence);
      Recovery.run(parts, fence, flusher);
      Writer writer = new Writer(parts, tenure, heartbeat, fence, flusher);
      parts.options().memory().join(writer);
      return writer;
    } catch (IOException | RuntimeException | Error e) {
      try (tenure;
          heartbeat) {
        throw e;
      }
    }
  }

  private static void renew(Tenure tenure, Status status) throws IOException {
    if (!status.isFenced()) {
      tenure.renew();
    }
  }

  /** Runs operations in their order, and writes all of their changes or none. */
  public List<Row> batch(List<? extends Operation> operations) throws IOException {
    Change change = newChange();
    Row[] results = new Row[operations.size()];
    int position = 0;
    for (Operation operation : operations) {
      int at = position++;
      change.add(operation, row -> results[at] = row);
    }
    write(change);
    return IntStream.range(0, results.length)
        .mapToObj(
            i ->
                results[i] != null
                    ? results[i]
                    : new Row(FlatRow.empty(operations.get(i).row().view())))
        .toList();
  }

  /** The same for mutations whose results nobody wants. */
  public void mutate(List<? extends Mutation> mutations) throws IOException {
    Change change = newChange();
    for (Mutation mutation : mutations) {
      change.add(mutation, row -> {});
    }
    write(change);
  }

  public boolean checkAndMutate(Check check, List<? extends Mutation> mutations)
      throws IOException {
    Change change = newChange();
    AtomicBoolean passed = new AtomicBoolean();
    change.addIf(check, mutations, () -> passed.set(true));
    write(change);
    return passed.get();
  }

  public BufferedMutator buffered() {
    return new BufferedMutator(this);
  }

  void checkWritable() {
    parts.status().checkWritable();
    if (isOwnTurn() || parts.observers().isPreparing()) {
      throw new UsageException(
          "an observer or a check cannot write to its table: add to the change instead");
    }
  }

  Change newChange() {
    checkWritable();
    View view = view();
    return new Change(view, parts.options(), parts.observers(), parts.views().typeCheckOf(view));
  }

  private void write(Change change) throws IOException {
    submit(change);
    change.finish();
  }

  /** Writes a change, and leaves it to the caller to {@linkplain Change#finish finish} it. */
  void submit(Change change) throws IOException {
    if (change.isEmpty()) {
      return;
    }
    backPressure.awaitRoom();
    if (queue.isBusy()) {
      // Reading now brings the blocks into the cache, so that the group need not wait for a disk.
      for (Get get : change.needed()) {
        parts.reads().read(view(), Memstore.LATEST, get, false, null);
      }
    }
    queue.submit(change);
  }

  private void writeGroup(List<WriteQueue.Request> group) throws IOException {
    if (intake.write(group)) {
      flushes.ask();
    }
  }

  @Override
  public View view() {
    return parts.views().current();
  }

  @Override
  public void relieve(Memstore memstore) {
    tooLarge = memstore;
    if (!flushes.hasFailed()) {
      flushes.ask();
    }
  }

  @Override
  public boolean isOwnTurn() {
    return queue.isOwnTurn();
  }

  @Override
  public void checkClosable() {
    if (isOwnTurn()) {
      throw new UsageException("an observer or a check cannot close its table");
    }
  }

  @Override
  public void checkFlushing() throws IOException {
    flushes.checkWorking();
  }

  private void flushInBackground() throws IOException {
    queue.exclusively(
        () -> {
          if (view().active().equals(tooLarge) || intake.isOld()) {
            intake.freeze();
          }
          tooLarge = null;
        });
    flusher.flushFrozen();
    maintenance.poke();
  }

  /** Returns when all that has been written so far is in HFiles. */
  public void flush() throws IOException {
    checkWritable();
    queue.exclusively(intake::freeze);
    flusher.flushFrozen();
    maintenance.poke();
  }

  public Maintenance maintenance() {
    return maintenance;
  }

  @Override
  public void refresh() throws IOException {
    fence.check();
  }

  @Override
  public void tick() throws IOException {
    if (!parts.status().isReadable()) {
      parts.options().memory().leave(this);
      return;
    }
    fence.check();
    if (parts.status().isWritable()) {
      queue.exclusively(journal::sendWaiting);
    }
    if (intake.isOld() || !view().frozen().isEmpty()) {
      flushes.ask();
    }
    maintenance.poke();
  }

  /** If the flush fails, the log stays for the next writer to recover. */
  @Override
  public void close() throws IOException {
    parts.options().memory().leave(this);
    try (tenure;
        heartbeat;
        maintenance;
        journal;
        flushes) {
      queue.exclusively(this::endIntake);
      if (!parts.status().isFenced()) {
        release();
      }
    }
  }

  private void endIntake() {
    intake.freeze();
    if (intake.holdsUnlogged()) {
      // Their writer counts on the last flush, which a table that has been lost cannot have.
      parts.status().checkReadable();
    }
  }

  private void release() throws IOException {
    try {
      flusher.flushFrozen();
    } catch (IOException | RuntimeException e) {
      try (Closeable unsent = () -> queue.exclusively(journal::sendWaiting)) {
        throw e;
      }
    }
    maintenance.finish();
    UnaryOperator<LogState> release = log -> log.withSegments(List.of()).released();
    while (!fence.commit("close", view(), release)) {
      // The log has been retired meanwhile, and the next try is for the new one.
    }
    parts.status().closed();
  }
}
