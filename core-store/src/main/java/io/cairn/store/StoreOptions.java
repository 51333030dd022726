package io.cairn.store;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.cairn.api.Durability;
import io.cairn.api.Observer;
import io.cairn.error.UsageException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * How one process uses a table that it opens. What belongs to the table itself, such as when files
 * are compacted, is among the table's properties. Immutable.
 */
public final class StoreOptions {
  /** The defaults that each {@code with} method states. */
  public static final StoreOptions DEFAULT = new StoreOptions();

  /** A record of the log must fit into an array, with room to spare. */
  private static final int LARGEST_CELL_LIMIT = 512 << 20;

  private Durability durability = Durability.FSYNC_WAL;
  private long flushBytes = 64L << 20;
  private Duration flushAge = Duration.ofHours(1);
  private long logBytes = 128L << 20;
  private int largestCell = 10 << 20;
  private Duration lease = Duration.ofSeconds(30);
  private StoreMemory memory = StoreMemory.SHARED;
  private List<Observer> observers = List.of();
  private InstantSource clock = InstantSource.system();

  private StoreOptions() {}

  private StoreOptions with(Consumer<StoreOptions> change) {
    StoreOptions copy = new StoreOptions();
    copy.durability = durability;
    copy.flushBytes = flushBytes;
    copy.flushAge = flushAge;
    copy.logBytes = logBytes;
    copy.largestCell = largestCell;
    copy.lease = lease;
    copy.memory = memory;
    copy.observers = observers;
    copy.clock = clock;
    change.accept(copy);
    return copy;
  }

  static void checkRange(String name, long value, long least, long most) {
    if (value < least || value > most) {
      String bounds =
          most == Long.MAX_VALUE ? "at least " + least : "from " + least + " to " + most;
      throw new UsageException(name + " must be " + bounds + ", not " + value);
    }
  }

  /** The level of writes that name none; FSYNC_WAL by default. */
  public StoreOptions withDurability(Durability level) {
    return with(copy -> copy.durability = level);
  }

  /** The memstore is flushed when one region has this much of it; 64 MiB by default. */
  public StoreOptions withFlushBytes(long bytes) {
    checkRange("the flush size", bytes, 1, Long.MAX_VALUE);
    return with(copy -> copy.flushBytes = bytes);
  }

  /** The memstore is flushed when its oldest write is this old; an hour by default. */
  public StoreOptions withFlushAge(Duration age) {
    long millis = MILLISECONDS.convert(age);
    checkRange("the flush age in ms", millis, 1, Long.MAX_VALUE);
    return with(copy -> copy.flushAge = Duration.ofMillis(millis));
  }

  /**
   * The memstore is flushed when it has this much of the log, which other readers and a recovery
   * must read; 128 MiB by default. The log rolls to a new file at a quarter of it.
   */
  public StoreOptions withLogBytes(long bytes) {
    checkRange("the log size", bytes, 1, 2L << 30);
    return with(copy -> copy.logBytes = bytes);
  }

  /** The most bytes of one cell's key and value together; 10 MiB by default, as in HBase. */
  public StoreOptions withLargestCell(int bytes) {
    checkRange("the largest cell", bytes, 1, LARGEST_CELL_LIMIT);
    return with(copy -> copy.largestCell = bytes);
  }

  /** How long this writer may stall before another can take over; 30 seconds by default. */
  public StoreOptions withLease(Duration time) {
    checkRange("the lease in ms", MILLISECONDS.convert(time), 100, Duration.ofDays(1).toMillis());
    return with(copy -> copy.lease = time);
  }

  /** Memory of its own, in place of that which the process's tables share. */
  public StoreOptions withMemory(StoreMemory memory) {
    return with(copy -> copy.memory = memory);
  }

  /** Registers an observer, which runs after those that were registered before it. */
  public StoreOptions withObserver(Observer observer) {
    return with(
        copy -> copy.observers = Stream.concat(observers.stream(), Stream.of(observer)).toList());
  }

  /** The clock for timestamps, TTLs and the age of the memstore. */
  public StoreOptions withClock(InstantSource clock) {
    return with(copy -> copy.clock = clock);
  }

  Durability durability() {
    return durability;
  }

  long flushBytes() {
    return flushBytes;
  }

  Duration flushAge() {
    return flushAge;
  }

  long logBytes() {
    return logBytes;
  }

  int largestCell() {
    return largestCell;
  }

  Duration lease() {
    return lease;
  }

  /** How often an open table renews its lease, and looks for what others have written. */
  Duration beat() {
    return Duration.ofMillis(Math.min(500, lease.toMillis() / 4));
  }

  StoreMemory memory() {
    return memory;
  }

  List<Observer> observers() {
    return observers;
  }

  InstantSource clock() {
    return clock;
  }
}
