package io.cairn.schema;

import static java.util.Objects.requireNonNull;

import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteString;
import io.cairn.cell.KeyRange;
import io.cairn.cell.KeyRanges;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * Turns boxes into key ranges, part by part. Each single value of a part extends the key's prefix
 * and leads on to the next part; an interval of values ends in ranges. A budget of ranges is shared
 * out among the branches, and a branch that would exceed its share takes wider ranges.
 */
final class KeyWalk {
  /** An interval of at most this many values is listed, if that lets later parts narrow it. */
  private static final int MOST_LISTED = 64;

  private static final int BYTE_VALUES = 256;

  private final List<KeyPart> parts;
  private final Map<Integer, ValueSpace> spaces;
  private final ColumnBatch row;
  private final List<KeyRange> ranges = new ArrayList<>();
  private boolean exact = true;

  /** The start of some keys, the index of their next part, and the rows wanted among them. */
  private record Branch(ByteString prefix, int part, Box box, int budget) {
    Branch extend(ByteString bytes, Box narrowed, int share) {
      return new Branch(prefix.concat(bytes), part + 1, narrowed, share);
    }
  }

  KeyWalk(Schema schema, Map<Integer, ValueSpace> spaces) {
    this.parts = schema.key().parts();
    this.spaces = spaces;
    this.row = new ColumnBatch(schema.types(), 1);
  }

  void add(Box box, int budget) {
    walk(new Branch(ByteString.EMPTY, 0, box, budget));
  }

  KeyRanges ranges() {
    return new KeyRanges(ranges);
  }

  boolean isExact() {
    return exact;
  }

  private void walk(Branch branch) {
    if (branch.part == parts.size()) {
      ranges.add(KeyRange.row(branch.prefix));
    } else if (!narrows(branch.box, branch.part)) {
      ranges.add(KeyRange.prefix(branch.prefix));
    } else if (parts.get(branch.part) instanceof ColumnPart part) {
      walkColumn(branch, part);
    } else if (parts.get(branch.part) instanceof HashPart part) {
      walkHash(branch, part);
    } else {
      walkSalt(branch, ((SaltPart) parts.get(branch.part)).frame());
    }
  }

  /** Whether the box limits a column that the key holds in part {@code from} or later. */
  private boolean narrows(Box box, int from) {
    for (KeyPart part : parts.subList(from, parts.size())) {
      if (part instanceof ColumnPart held && box.values().containsKey(held.column())) {
        return true;
      }
    }
    return false;
  }

  private void takeWhole(Branch branch) {
    ranges.add(KeyRange.prefix(branch.prefix));
    exact = false;
  }

  private void walkColumn(Branch branch, ColumnPart part) {
    ValueSpace space = space(part.column());
    List<KeyRange> intervals =
        joinedTo(branch.budget, valuesOf(branch.box, part.column()).ranges());
    int share = branch.budget / intervals.size();
    int worthListing = narrows(branch.box, branch.part + 1) ? MOST_LISTED : 1;
    int most = part instanceof ReversedPart ? share : Math.min(share, worthListing);
    for (KeyRange interval : intervals) {
      List<ByteString> positions = space.list(interval, most);
      if (positions.isEmpty()) {
        takeInterval(branch, part, interval);
      }
      for (ByteString position : positions) {
        walkValue(branch, part, position, share / positions.size());
      }
    }
  }

  /** Joins neighbours, with the gaps between them, until there are at most {@code most}. */
  private List<KeyRange> joinedTo(int most, List<KeyRange> intervals) {
    long count = intervals.size();
    if (count <= most) {
      return intervals;
    }
    exact = false;
    List<KeyRange> joined = new ArrayList<>();
    for (int i = 0; i < most; i++) {
      KeyRange first = intervals.get((int) (i * count / most));
      KeyRange last = intervals.get((int) ((i + 1) * count / most - 1));
      joined.add(new KeyRange(first.start(), last.stop()));
    }
    return joined;
  }

  private void walkValue(Branch branch, ColumnPart part, ByteString position, int share) {
    KeyRange only = space(part.column()).only(position);
    ColumnVector value = load(part.column(), position);
    if (!part.hasOneForm(value)) {
      takeInterval(branch, part, only);
      return;
    }
    ByteString bytes;
    try {
      bytes = part.bytesOf(value);
    } catch (BadValueException noKeyHoldsIt) {
      return;
    }
    walk(branch.extend(bytes, branch.box.with(part.column(), KeyRanges.of(only)), share));
  }

  private void takeInterval(Branch branch, ColumnPart part, KeyRange interval) {
    KeyRange all = space(part.column()).all();
    Optional<KeyRanges> fromStart =
        interval.start().equals(all.start())
            ? Optional.of(KeyRanges.ALL)
            : part.atLeast(load(part.column(), interval.start()));
    Optional<KeyRanges> fromStop =
        interval.stop().equals(all.stop())
            ? Optional.of(KeyRanges.NONE)
            : part.atLeast(load(part.column(), interval.stop()));
    exact &= fromStart.isPresent() && fromStop.isPresent() && !narrows(branch.box, branch.part + 1);
    KeyRanges tails =
        fromStart.orElse(KeyRanges.ALL).intersect(fromStop.orElse(KeyRanges.NONE).complement());
    for (KeyRange tail : tails.ranges()) {
      ByteString stop =
          tail.stop().isEmpty()
              ? KeyRange.prefix(branch.prefix).stop()
              : branch.prefix.concat(tail.stop());
      ranges.add(new KeyRange(branch.prefix.concat(tail.start()), stop));
    }
  }

  private void walkHash(Branch branch, HashPart hash) {
    List<Box> cases = casesOf(hash, branch);
    for (Box box : cases) {
      for (int column : hash.columns()) {
        load(column, valuesOf(box, column).span().start());
      }
      ByteBuilder bucket = new ByteBuilder();
      hash.encode(row, 0, bucket);
      walk(branch.extend(bucket.copy(), box, branch.budget / cases.size()));
    }
    if (cases.isEmpty() && hash.buckets() > branch.budget) {
      takeWhole(branch);
    } else if (cases.isEmpty()) {
      int share = (int) (branch.budget / hash.buckets());
      for (int bucket = 0; bucket < hash.buckets(); bucket++) {
        walk(branch.extend(hash.bytesOf(bucket), branch.box, share));
      }
    }
  }

  /**
   * Cuts the box into some that each lie in one bucket, or gives none if they would be too many.
   */
  private List<Box> casesOf(HashPart hash, Branch branch) {
    List<Box> cases = List.of(branch.box);
    for (HashPart.Input input : hash.inputs()) {
      List<Box> finer = new ArrayList<>();
      for (Box box : cases) {
        KeyRanges values = valuesOf(box, input.column());
        List<KeyRange> cuts = cutsOf(input, values, hash.buckets(), branch.budget / cases.size());
        if (cuts.isEmpty()) {
          return List.of();
        }
        cuts.forEach(cut -> finer.add(box.with(input.column(), values.intersect(cut))));
      }
      cases = finer;
    }
    return cases;
  }

  /**
   * The single values or periods that a set touches. It gives none if they exceed the budget, or if
   * one interval has more of them than there are buckets, since reading it in each is then cheaper.
   */
  private List<KeyRange> cutsOf(HashPart.Input input, KeyRanges values, long buckets, int budget) {
    ValueSpace space = space(input.column());
    TimeGrain grain = input.grain();
    ColumnType type = row.vector(input.column()).type();
    SortedSet<KeyRange> cuts = new TreeSet<>(KeyRange::compareStops);
    if (values.ranges().size() > budget) {
      return List.of();
    }
    long most = Math.min(buckets, budget);
    for (KeyRange interval : values.ranges()) {
      List<KeyRange> touched =
          grain == null
              ? space.list(interval, most).stream().map(space::only).toList()
              : periodsOf(grain, type, interval, most);
      cuts.addAll(touched);
      if (touched.isEmpty() || cuts.size() > budget) {
        return List.of();
      }
    }
    return List.copyOf(cuts);
  }

  private static List<KeyRange> periodsOf(
      TimeGrain grain, ColumnType type, KeyRange interval, long most) {
    BigInteger lastValue = ValueSpace.ordinal(interval.stop()).subtract(BigInteger.ONE);
    long first = grain.periodOf(type, ValueSpace.ordinal(interval.start()).longValueExact());
    long last = grain.periodOf(type, lastValue.longValueExact());
    List<KeyRange> periods = new ArrayList<>();
    for (long period = first; period <= last && last - first < most; period++) {
      periods.add(
          new KeyRange(
              ValueSpace.at(grain.startOf(type, period)),
              ValueSpace.at(grain.startOf(type, period + 1))));
    }
    return periods;
  }

  /** Nothing is known of a salt, but one of a single byte has few enough values to try them all. */
  private void walkSalt(Branch branch, Frame frame) {
    if (frame.length() != 1 || branch.budget < BYTE_VALUES) {
      takeWhole(branch);
      return;
    }
    for (int salt = 0; salt < BYTE_VALUES; salt++) {
      ByteString bytes = new ByteBuilder().putByte(salt).put(frame.delimiter()).copy();
      walk(branch.extend(bytes, branch.box, branch.budget / BYTE_VALUES));
    }
  }

  private KeyRanges valuesOf(Box box, int column) {
    KeyRanges values = box.values().get(column);
    return values != null ? values : KeyRanges.of(space(column).all());
  }

  private ColumnVector load(int column, ByteString position) {
    space(column).load(position, row.vector(column));
    return row.vector(column);
  }

  private ValueSpace space(int column) {
    return requireNonNull(spaces.get(column));
  }
}
