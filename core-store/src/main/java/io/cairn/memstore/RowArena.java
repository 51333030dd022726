package io.cairn.memstore;

import io.cairn.cell.ByteView;
import io.cairn.cell.Bytes;
import io.cairn.cell.FlatRow;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLongArray;

/**
 * The first write to each row of a memstore, numbered as they came and found by a hash of the key.
 * All is in a few large arrays, so the garbage collector has next to nothing to trace. One thread
 * adds; any number read.
 *
 * <pre>entry = i64 sequence, i32 length, flat row</pre>
 */
final class RowArena {
  static final int ABSENT = -1;

  /** What a row takes besides itself, with its address, slots and places in the sorted arrays. */
  static final int ROW_OVERHEAD = 56;

  private static final int LENGTH = Long.BYTES;
  private static final int HEADER = LENGTH + Integer.BYTES;
  private static final int SMALLEST_CHUNK = 1 << 10;
  private static final int LARGEST_CHUNK = 256 << 10;

  // An array that has grown is published before any number that needs it.
  private volatile byte[][] chunks = new byte[4][];

  /** By number: a chunk above an offset. */
  private volatile long[] addresses = new long[16];

  /** A hash above a number plus one, or zero; at most half are taken. */
  private volatile AtomicLongArray slots = new AtomicLongArray(32);

  private final AtomicInteger count = new AtomicInteger();

  // The writer's own.
  private int chunkCount;
  private int openChunk = -1;
  private int used;
  private long chunkBytes;

  int count() {
    return count.get();
  }

  /** The number of a row, or {@link #ABSENT}. */
  int find(ByteView key, int hash) {
    AtomicLongArray table = slots;
    int mask = table.length() - 1;
    for (int slot = hash & mask; ; slot = (slot + 1) & mask) {
      long entry = table.get(slot);
      int number = (int) entry - 1;
      if (entry == 0
          || ((int) (entry >>> Integer.SIZE) == hash
              && key(number, new ByteView()).contentEquals(key))) {
        return number;
      }
    }
  }

  /** Copies a row that is absent. */
  void add(FlatRow row, int hash, long sequence) {
    int number = count.get();
    if (number == addresses.length) {
      grow();
    }
    long address = allocate(HEADER + row.size());
    byte[] chunk = chunkOf(address);
    Bytes.putLong(chunk, (int) address, sequence);
    Bytes.putInt(chunk, (int) address + LENGTH, row.size());
    System.arraycopy(row.array(), 0, chunk, (int) address + HEADER, row.size());
    long[] all = addresses;
    all[number] = address;
    insert(slots, ((long) hash << Integer.SIZE) | (number + 1));
    count.lazySet(number + 1);
  }

  private void grow() {
    AtomicLongArray old = slots;
    AtomicLongArray larger = new AtomicLongArray(2 * old.length());
    for (int slot = 0; slot < old.length(); slot++) {
      if (old.getPlain(slot) != 0) {
        insert(larger, old.getPlain(slot));
      }
    }
    addresses = Arrays.copyOf(addresses, old.length());
    slots = larger;
  }

  private static void insert(AtomicLongArray table, long entry) {
    int mask = table.length() - 1;
    int slot = (int) (entry >>> Integer.SIZE) & mask;
    while (table.getPlain(slot) != 0) {
      slot = (slot + 1) & mask;
    }
    table.setRelease(slot, entry);
  }

  /** Chunks grow with the arena. A large row has one of its own, so little room is left unused. */
  private long allocate(int size) {
    int usual = (int) Math.min(LARGEST_CHUNK, Math.max(SMALLEST_CHUNK, chunkBytes / 4));
    if (size > usual / 8) {
      return (long) newChunk(size) << Integer.SIZE;
    }
    if (openChunk < 0 || size > chunks[openChunk].length - used) {
      openChunk = newChunk(usual);
      used = 0;
    }
    used += size;
    return ((long) openChunk << Integer.SIZE) | (used - size);
  }

  private int newChunk(int size) {
    byte[][] all = chunkCount < chunks.length ? chunks : Arrays.copyOf(chunks, 2 * chunkCount);
    all[chunkCount] = new byte[size];
    chunks = all;
    chunkBytes += size;
    return chunkCount++;
  }

  private byte[] chunkOf(long address) {
    return chunks[(int) (address >>> Integer.SIZE)];
  }

  ByteView key(int number, ByteView into) {
    long address = addresses[number];
    return FlatRow.keyAt(chunkOf(address), (int) address + HEADER, into);
  }

  long sequence(int number) {
    long address = addresses[number];
    return Bytes.getLong(chunkOf(address), (int) address);
  }

  FlatRow row(int number) {
    long address = addresses[number];
    byte[] chunk = chunkOf(address);
    int start = (int) address + HEADER;
    int length = Bytes.getInt(chunk, (int) address + LENGTH);
    return FlatRow.wrap(Arrays.copyOfRange(chunk, start, start + length));
  }
}
