package io.cairn.store;

import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one object that is costly to make for the next thread that needs it. Unlike a thread-local,
 * it holds nothing once its owner is gone.
 */
final class Spare<T> {
  private final Supplier<T> maker;
  private final AtomicReference<@Nullable T> idle = new AtomicReference<>();

  Spare(Supplier<T> maker) {
    this.maker = maker;
  }

  /** The caller has it alone, and need not give it back. */
  T take() {
    T kept = idle.getAndSet(null);
    return kept == null ? maker.get() : kept;
  }

  void leave(T used) {
    idle.lazySet(used);
  }
}
