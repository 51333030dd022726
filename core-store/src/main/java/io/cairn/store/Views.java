package io.cairn.store;

import io.cairn.cell.FlatRow;
import io.cairn.memstore.Memstore;
import io.cairn.memstore.Thinning;
import io.cairn.schema.Schema;
import io.cairn.table.TableVersion;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.ObjLongConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The current view of an open table, and the point up to which its writes may be read. */
final class Views {
  private final OpenFiles files;
  private final AtomicInteger openScans = new AtomicInteger();
  private volatile View current;
  private volatile long readPoint;
  private volatile @Nullable TypeCheck lastTypeCheck;

  /** A view and a read point that hold until it is closed. */
  final class Snapshot implements AutoCloseable {
    final View view;
    final long readPoint;
    private final AtomicBoolean closed = new AtomicBoolean();

    private Snapshot() {
      // Counted first, so that a writer which has not seen the count is still before this point.
      openScans.incrementAndGet();
      this.view = current;
      this.readPoint = Views.this.readPoint;
    }

    @Override
    public void close() {
      if (!closed.getAndSet(true)) {
        openScans.decrementAndGet();
      }
    }
  }

  Views(OpenFiles files, TableVersion version) {
    this.files = files;
    this.current = new View(version, files.of(version), new Memstore(), List.of());
  }

  View current() {
    return current;
  }

  /** Null if the table has no schema. */
  @Nullable TypeCheck typeCheckOf(View view) {
    Schema schema = view.version().descriptor().schema();
    TypeCheck check = lastTypeCheck;
    if (schema != null && (check == null || !check.isFor(schema))) {
      check = new TypeCheck(schema);
      lastTypeCheck = check;
    }
    return schema == null ? null : check;
  }

  long readPoint() {
    return readPoint;
  }

  Snapshot snapshot() {
    return new Snapshot();
  }

  /**
   * Adds rows to a memstore and shows them all at once. For one thread at a time.
   *
   * @param growth is told by how many bytes each row makes the memstore grow
   */
  @SuppressWarnings("NonAtomicVolatileUpdate")
  void publish(
      TableVersion version,
      Memstore memstore,
      List<FlatRow> rows,
      ObjLongConsumer<FlatRow> growth) {
    Thinning thinning = Thinning.inMemory(version.descriptor().families());
    boolean scansOpen = openScans.get() > 0;
    long sequence = readPoint + 1;
    for (FlatRow row : rows) {
      growth.accept(row, memstore.add(row, sequence, scansOpen, thinning));
    }
    readPoint = sequence;
  }

  /** Moves on to a later version. If the log has been retired meanwhile, its rows go too. */
  synchronized void adopt(TableVersion version) {
    View old = current;
    if (version.number() > old.version().number()) {
      boolean retired = version.log().epoch() != old.epoch();
      show(version, retired ? new Memstore() : old.active(), retired ? List.of() : old.frozen());
    }
  }

  /** Moves to any version, with a memstore that holds its log. */
  synchronized void show(TableVersion version, Memstore active, List<View.Frozen> frozen) {
    TableVersion old = current.version();
    boolean sameFiles =
        version.slices().equals(old.slices()) && version.descriptor().equals(old.descriptor());
    current = new View(version, sameFiles ? current.families() : files.of(version), active, frozen);
  }

  /** Begins a new memstore, unless this one has been retired. */
  synchronized void freeze(View.Frozen full) {
    View old = current;
    if (old.active().equals(full.rows())) {
      List<View.Frozen> frozen = Stream.concat(old.frozen().stream(), Stream.of(full)).toList();
      current = new View(old.version(), old.families(), new Memstore(), frozen);
    }
  }

  /** Drops a memstore whose rows the current version has in its files. */
  synchronized void drop(View.Frozen flushed) {
    View old = current;
    List<View.Frozen> rest = old.frozen().stream().filter(it -> !it.equals(flushed)).toList();
    current = new View(old.version(), old.families(), old.active(), rest);
  }
}
