package io.cairn.table;

import static java.util.Objects.requireNonNull;

import io.cairn.cell.KeyRange;
import io.cairn.cell.KeyRanges;
import java.io.Serializable;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The slices of a version, by first key and then by rank. They form an immutable interval tree, of
 * which the next version shares all but a few nodes: so neither a commit nor a lookup of one key
 * takes time in proportion to the table.
 */
public final class Slices extends AbstractList<Slice> implements Serializable {
  private static final long serialVersionUID = 1L;

  private static final Comparator<Slice> ORDER =
      Comparator.comparing((Slice slice) -> slice.range().start())
          .thenComparingLong(slice -> slice.write().rank())
          .thenComparing(slice -> slice.file().family())
          .thenComparing(slice -> slice.file().name());

  /** A subtree is rebuilt when one side outweighs the other by more than this. */
  private static final int MOST_LOPSIDED = 3;

  /**
   * @param furthest the range in this subtree that ends last
   */
  private record Node(
      @Nullable Node left,
      Slice slice,
      @Nullable Node right,
      int size,
      long bytes,
      KeyRange furthest)
      implements Serializable {}

  private final @Nullable Node root;

  private Slices(@Nullable Node root) {
    this.root = root;
  }

  public static Slices of(Collection<Slice> slices) {
    if (slices instanceof Slices same) {
      return same;
    }
    List<Slice> sorted = new ArrayList<>(slices);
    sorted.sort(ORDER);
    return new Slices(build(sorted, 0, sorted.size()));
  }

  /** Those that count for any row of the range, in order. */
  public List<Slice> overlapping(KeyRange range) {
    return overlapping(KeyRanges.of(range));
  }

  /** Those that count for any of the rows, in order. */
  public List<Slice> overlapping(KeyRanges keys) {
    List<Slice> found = new ArrayList<>();
    collect(root, keys, KeyRange.ALL, found);
    return found;
  }

  /** The length of the file of each slice, added up. */
  public long bytes() {
    return bytesOf(root);
  }

  /** These without some that they hold, and with some others. */
  Slices with(List<Slice> removed, List<Slice> added) {
    Node tree = root;
    for (Slice slice : removed) {
      tree = remove(tree, slice);
    }
    for (Slice slice : added) {
      tree = insert(tree, slice);
    }
    return new Slices(tree);
  }

  @Override
  public int size() {
    return sizeOf(root);
  }

  @Override
  public Slice get(int index) {
    int rest = Objects.checkIndex(index, size());
    Node node = requireNonNull(root);
    for (int before = sizeOf(node.left); rest != before; before = sizeOf(node.left)) {
      node = requireNonNull(rest < before ? node.left : node.right);
      rest -= rest < before ? 0 : before + 1;
    }
    return node.slice;
  }

  @Override
  public Iterator<Slice> iterator() {
    return Collections.unmodifiableList(flatten(root, new ArrayList<>(size()))).iterator();
  }

  /** No slice of the subtree starts before {@code bounds} does. */
  private static void collect(
      @Nullable Node node, KeyRanges keys, KeyRange bounds, List<Slice> found) {
    if (node != null && keys.overlaps(new KeyRange(bounds.start(), node.furthest.stop()))) {
      collect(node.left, keys, bounds, found);
      if (keys.overlaps(node.slice.range())) {
        found.add(node.slice);
      }
      collect(node.right, keys, node.slice.range(), found);
    }
  }

  private static Node insert(@Nullable Node node, Slice slice) {
    if (node == null) {
      return join(null, slice, null);
    }
    return ORDER.compare(slice, node.slice) < 0
        ? balance(insert(node.left, slice), node.slice, node.right)
        : balance(node.left, node.slice, insert(node.right, slice));
  }

  private static @Nullable Node remove(@Nullable Node node, Slice slice) {
    if (node == null) {
      return null;
    }
    int order = ORDER.compare(slice, node.slice);
    if (order != 0) {
      return order < 0
          ? balance(remove(node.left, slice), node.slice, node.right)
          : balance(node.left, node.slice, remove(node.right, slice));
    }
    if (node.right == null) {
      return node.left;
    }
    Slice next = new Slices(node.right).get(0);
    return balance(node.left, next, remove(node.right, next));
  }

  private static Node balance(@Nullable Node left, Slice slice, @Nullable Node right) {
    Node node = join(left, slice, right);
    int lighter = Math.min(sizeOf(left), sizeOf(right)) + 1;
    return node.size - lighter <= MOST_LOPSIDED * lighter
        ? node
        : requireNonNull(build(flatten(node, new ArrayList<>()), 0, node.size));
  }

  private static @Nullable Node build(List<Slice> sorted, int from, int to) {
    int middle = (from + to) >>> 1;
    return from == to
        ? null
        : join(build(sorted, from, middle), sorted.get(middle), build(sorted, middle + 1, to));
  }

  private static Node join(@Nullable Node left, Slice slice, @Nullable Node right) {
    KeyRange furthest = further(further(slice.range(), left), right);
    long bytes = bytesOf(left) + slice.file().length() + bytesOf(right);
    return new Node(left, slice, right, sizeOf(left) + 1 + sizeOf(right), bytes, furthest);
  }

  private static KeyRange further(KeyRange range, @Nullable Node node) {
    return node != null && node.furthest.compareStops(range) > 0 ? node.furthest : range;
  }

  private static List<Slice> flatten(@Nullable Node node, List<Slice> into) {
    if (node != null) {
      flatten(node.left, into).add(node.slice);
      flatten(node.right, into);
    }
    return into;
  }

  private static long bytesOf(@Nullable Node node) {
    return node == null ? 0 : node.bytes;
  }

  private static int sizeOf(@Nullable Node node) {
    return node == null ? 0 : node.size;
  }
}
