package io.cairn.parquet;

import static java.util.stream.Collectors.joining;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The place of a file in its folder: {@code part-00003.parquet}. Files that are put between two
 * others take a further number, as in {@code part-00003_00001}, so names always sort as keys do.
 */
final class PartName implements Comparable<PartName> {
  private static final int GREATEST = 99_999;
  private static final int MOST_NUMBERS = 4;
  private static final Pattern FORM =
      Pattern.compile("part-([0-9]{5}(?:_[0-9]{5}){0,3})(?:-[0-9a-f]{8})?\\.parquet");

  private final int[] numbers;

  private PartName(int... numbers) {
    this.numbers = numbers;
  }

  static Optional<PartName> parse(String fileName) {
    Matcher name = FORM.matcher(fileName);
    return name.matches()
        ? Optional.of(
            new PartName(Stream.of(name.group(1).split("_")).mapToInt(Integer::parseInt).toArray()))
        : Optional.empty();
  }

  /**
   * Ascending names for files, of which those that are not new have one already. They keep it if
   * there is room between them for the others.
   *
   * @param present null for each file that is new
   */
  static List<PartName> assign(List<@Nullable PartName> present) {
    return fill(present)
        .orElseGet(() -> fill(Collections.nCopies(present.size(), null)).orElseThrow());
  }

  private static Optional<List<PartName>> fill(List<@Nullable PartName> present) {
    Deque<PartName> later = new ArrayDeque<>(present.stream().filter(Objects::nonNull).toList());
    List<PartName> names = new ArrayList<>();
    PartName last = new PartName(-1);
    for (PartName given : present) {
      PartName next = given == null ? last.following(later.peek()) : later.remove();
      if (next == null || next.compareTo(last) <= 0) {
        return Optional.empty();
      }
      names.add(next);
      last = next;
    }
    return Optional.of(names);
  }

  /** The shortest name after this one and before a limit, if there is any. */
  private @Nullable PartName following(@Nullable PartName limit) {
    for (int length = 1; length <= (numbers[0] < 0 ? 1 : MOST_NUMBERS); length++) {
      PartName next = new PartName(Arrays.copyOf(numbers, length));
      if (++next.numbers[length - 1] <= GREATEST && (limit == null || next.compareTo(limit) < 0)) {
        return next;
      }
    }
    return null;
  }

  /** The suffix tells a file from any that had its place before. */
  String fileName(String suffix) {
    return IntStream.of(numbers)
        .mapToObj(number -> String.format(Locale.ROOT, "%05d", number))
        .collect(joining("_", "part-", suffix + ".parquet"));
  }

  @Override
  public int compareTo(PartName other) {
    return Arrays.compare(numbers, other.numbers);
  }
}
