package io.cairn.plan;

import static java.util.Objects.requireNonNull;

import io.cairn.cell.KeyRanges;
import io.cairn.table.Slice;
import io.cairn.table.Slices;
import io.cairn.table.TableLayout;
import java.util.AbstractList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The files of a source: a table's slices, and then any others. A slice becomes a file only when it
 * is asked for, so that a large table costs nothing to plan a small scan on.
 */
final class SourceFiles extends AbstractList<SourceFile> {
  private final @Nullable TableLayout table;
  private final Slices slices;
  private final List<SourceFile> others;

  private SourceFiles(@Nullable TableLayout table, Slices slices, List<SourceFile> others) {
    this.table = table;
    this.slices = slices;
    this.others = List.copyOf(others);
  }

  static SourceFiles of(TableLayout table, Slices slices, List<SourceFile> others) {
    return new SourceFiles(table, slices, others);
  }

  static SourceFiles copyOf(List<SourceFile> files) {
    return files instanceof SourceFiles same
        ? same
        : new SourceFiles(null, Slices.of(List.of()), files);
  }

  List<SourceFile> overlapping(KeyRanges keys) {
    return Stream.concat(
            slices.overlapping(keys).stream().map(this::fileOf),
            others.stream().filter(file -> keys.overlaps(file.range())))
        .toList();
  }

  long bytes() {
    return slices.bytes() + others.stream().mapToLong(SourceFile::length).sum();
  }

  @Override
  public SourceFile get(int index) {
    return index < slices.size() ? fileOf(slices.get(index)) : others.get(index - slices.size());
  }

  @Override
  public int size() {
    return slices.size() + others.size();
  }

  private SourceFile fileOf(Slice slice) {
    return TableFile.of(requireNonNull(table), slice);
  }
}
