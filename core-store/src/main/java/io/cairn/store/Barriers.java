package io.cairn.store;

import io.cairn.fs.Pauses;
import io.cairn.fs.Uninterrupted;
import java.io.IOException;
import java.time.Duration;
import java.util.function.UnaryOperator;

/**
 * Holds back writes that read while a bulk commit is being made. Such a commit must directly follow
 * its {@linkplain Commit#BARRIER barrier}, so the writer gets past one whose committer has died by
 * committing a version of its own. It is used only in the turn of the {@link WriteQueue}.
 */
final class Barriers {
  private static final Duration STEP = Duration.ofMillis(1);

  private final Fence fence;
  private final StoreOptions options;

  /** Doubles while barriers have to be lifted, so that a slow committer gets through in the end. */
  private long patienceNanos;

  Barriers(Fence fence, StoreOptions options) {
    this.fence = fence;
    this.options = options;
    this.patienceNanos = options.beat().toNanos();
  }

  /** This view or a later one, whose version is no barrier. */
  View pass(View view) throws IOException {
    View current = view;
    while (current.version().commit().isBarrier()) {
      View barrier = current;
      // The caller writes for other threads too, which its interrupt must not fail.
      Uninterrupted.run(() -> awaitEnd(barrier));
      current = fence.check();
    }
    return current;
  }

  private void awaitEnd(View barrier) throws IOException {
    long start = System.nanoTime();
    while (fence.check().version().number() == barrier.version().number()) {
      if (System.nanoTime() - start > patienceNanos) {
        patienceNanos = Math.min(2 * patienceNanos, options.lease().toNanos());
        fence.commit("resume", barrier, UnaryOperator.identity());
        return;
      }
      Pauses.sleep(STEP);
    }
    patienceNanos = options.beat().toNanos();
  }
}
