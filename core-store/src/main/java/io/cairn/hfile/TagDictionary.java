package io.cairn.hfile;

import static io.cairn.hfile.Format.check;

import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteView;

/**
 * Expands compressed tags. The dictionary starts empty in each block; once it is full, a new tag
 * takes the slot that has been unused for longest.
 *
 * <pre>tag = FF, varint length, type and value | u16 slot</pre>
 */
final class TagDictionary {
  private static final int SLOTS = 127;
  private static final byte LITERAL = -1;
  private static final int LONGEST_TAGS = 0xFFFF;

  // A slot points at the literal in the block.
  private final int[] offsets = new int[SLOTS];
  private final int[] lengths = new int[SLOTS];
  private final int[] lastUses = new int[SLOTS];
  private final ByteBuilder tags = new ByteBuilder();
  private int filled;
  private int clock;

  void clear() {
    filled = 0;
    clock = 0;
  }

  /** Reads one cell's tags, which take {@code length} bytes when expanded. */
  ByteView expand(ByteReader in, int length) {
    check(length <= LONGEST_TAGS, "has tags that are too long");
    tags.clear();
    while (tags.length() < length) {
      int slot;
      if (in.bytes[in.position] == LITERAL) {
        in.skip(1);
        slot = filled < SLOTS ? filled++ : leastRecentlyUsed();
        lengths[slot] = in.readVarint();
        offsets[slot] = in.skip(lengths[slot]);
      } else {
        slot = in.readShort();
        check(slot < filled, "has a tag that is not in its dictionary");
      }
      lastUses[slot] = clock++;
      tags.putShort(lengths[slot]).put(in.bytes, offsets[slot], lengths[slot]);
    }
    check(tags.length() == length, "has tags whose lengths disagree");
    return tags.view();
  }

  private int leastRecentlyUsed() {
    int oldest = 0;
    for (int slot = 1; slot < SLOTS; slot++) {
      if (lastUses[slot] < lastUses[oldest]) {
        oldest = slot;
      }
    }
    return oldest;
  }
}
