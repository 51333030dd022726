package io.cairn.write;

import io.cairn.cell.ByteString;
import io.cairn.cell.ByteView;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Keeps one of every n keys of a stream, doubling n as often as it takes to stay small. Which of
 * the n it keeps is left to chance, or keys that come in turns would all look alike.
 */
public final class KeySampler {
  private final int capacity;
  private final SplittableRandom random = new SplittableRandom(0);
  private final List<ByteString> kept = new ArrayList<>();
  private long stride = 1;
  private long seen;
  private long wanted;

  public KeySampler(int capacity) {
    this.capacity = capacity + capacity % 2;
  }

  public void offer(ByteView key) {
    if (seen++ == wanted) {
      keep(key);
    }
  }

  private void keep(ByteView key) {
    if (kept.size() == capacity) {
      for (int i = 0; i < capacity / 2; i++) {
        kept.set(i, kept.get(2 * i + random.nextInt(2)));
      }
      kept.subList(capacity / 2, capacity).clear();
      stride *= 2;
    }
    kept.add(key.copy());
    wanted = kept.size() * stride + random.nextLong(stride);
  }

  public List<KeySample.Entry> entries() {
    return kept.stream().map(key -> new KeySample.Entry(key, (double) seen / kept.size())).toList();
  }
}
