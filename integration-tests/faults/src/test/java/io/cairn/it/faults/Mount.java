package io.cairn.it.faults;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** One process's way to a disk, under a URI of its own. It lets one call through at a time. */
final class Mount implements AutoCloseable {
  private static final Map<String, Mount> BY_NAME = new ConcurrentHashMap<>();
  private static final AtomicLong LAST_NUMBER = new AtomicLong();

  /** A fault, at the call that has this number among those that it can strike. */
  record Point(Fault fault, int number) {}

  interface Effect<T> {
    T run() throws IOException;
  }

  private final String name = "disk-" + LAST_NUMBER.incrementAndGet();
  private final Disk disk;
  private final List<Call> calls = new ArrayList<>();
  private @Nullable Point point;
  private Runnable duringStall = () -> {};
  private int passed;
  private @Nullable String struck;
  private int failingCalls;
  private boolean full;
  private @Nullable Disk remains;

  Mount(Disk disk) {
    this.disk = disk;
    BY_NAME.put(name, this);
  }

  static Mount named(String name) throws IOException {
    Mount mount = BY_NAME.get(name);
    if (mount == null) {
      throw new IOException(name + " is no longer mounted");
    }
    return mount;
  }

  String uri() {
    return "hdfs://" + name;
  }

  Disk disk() {
    return disk;
  }

  synchronized void plan(Point point, Runnable duringStall) {
    this.point = point;
    this.duringStall = duringStall;
  }

  /** Ends the fault, or calls it off. A process that has died stays dead. */
  synchronized void repair() {
    point = null;
    full = false;
    failingCalls = remains == null ? 0 : failingCalls;
  }

  synchronized List<Call> calls() {
    return List.copyOf(calls);
  }

  /** The call that the fault has struck, or null if it has yet to come. */
  synchronized @Nullable String struck() {
    return struck;
  }

  /** What the power cut has left, or null if there was none. */
  synchronized @Nullable Disk remains() {
    return remains;
  }

  /** Makes a call, unless a fault keeps it from being made; then null means that it is refused. */
  synchronized <T> @Nullable T call(Call call, String path, Effect<T> effect) throws IOException {
    calls.add(call);
    if (failingCalls > 0) {
      failingCalls--;
      throw new IOException("Input/output error");
    }
    if (point != null && point.fault().canStrike(call) && passed++ == point.number()) {
      struck = call + " " + path;
      if (!strike(point.fault(), effect)) {
        return null;
      }
    }
    if (full && call.needsSpace()) {
      throw new IOException("No space left on device");
    }
    return effect.run();
  }

  private boolean strike(Fault fault, Effect<?> effect) throws IOException {
    switch (fault) {
      case ERROR -> throw new IOException("Input/output error");
      case LOST_ANSWER, OUTAGE -> {
        failingCalls = fault == Fault.OUTAGE ? 1 : 0;
        effect.run();
        throw new IOException("Connection reset by peer");
      }
      case POWER_CUT, TORN_POWER_CUT -> {
        remains =
            fault == Fault.POWER_CUT
                ? disk.afterPowerCut()
                : disk.afterTornPowerCut(new Random(passed));
        failingCalls = Integer.MAX_VALUE;
        throw new IOException("the power is off");
      }
      case FULL_DISK -> full = true;
      case STALL, LONG_STALL -> duringStall.run();
      case REFUSAL -> {
        return false;
      }
    }
    return true;
  }

  @Override
  public synchronized void close() {
    BY_NAME.remove(name);
    failingCalls = Integer.MAX_VALUE;
  }
}
