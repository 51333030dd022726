package io.cairn.mirror;

import io.cairn.cell.KeyRange;
import io.cairn.error.CorruptFileException;
import io.cairn.fs.FileSystems;
import io.cairn.schema.Condition;
import io.cairn.table.MirrorPart;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.hadoop.metadata.BlockMetaData;

/**
 * Which rows of its Parquet file a split wants, and where they are. Rows are numbered from 0. Those
 * that have changed come as {@link Changes}, even from a row group that is left out here.
 */
public final class StoredRows {
  /** The rows from {@code first} up to but not including {@code end}. */
  public record Stretch(long first, long end) {}

  /** A row group: the number of its first row, and the offset of its first byte. */
  public record Group(long firstRow, long offset) {
    public static final Group FIRST = new Group(0, 0);
  }

  private final Footer footer;
  private final List<Stretch> wanted;
  private int skippedGroups;

  StoredRows(MirrorSplit split, Configuration conf) throws IOException {
    MirrorPart part = split.part();
    this.footer = new Footer(split.rowsFile(), conf);
    if (footer.fileLength() != part.length() || footer.checksum() != part.footerChecksum()) {
      throw new CorruptFileException(
          FileSystems.display(split.rowsFile()), "its footer is not the one that was committed");
    }
    List<Stretch> inKeys =
        split.isWhole() ? List.of(new Stretch(0, part.rows())) : stretchesOfKeys(split, conf);
    this.wanted = split.filter() == Condition.Constant.TRUE ? inKeys : passing(inKeys, split);
  }

  private static List<Stretch> stretchesOfKeys(MirrorSplit split, Configuration conf)
      throws IOException {
    long rows = split.part().rows();
    List<Stretch> stretches = new ArrayList<>();
    try (KeyIndex index = new KeyIndex(split.keysFile(), rows, conf)) {
      for (KeyRange range : split.keys().ranges()) {
        // A part's range has both bounds, and so has every range within it.
        long first = index.countBefore(range.start().view());
        stretches.add(new Stretch(first, index.countBefore(range.stop().view())));
      }
    }
    return stretches;
  }

  private List<Stretch> passing(List<Stretch> stretches, MirrorSplit split) throws IOException {
    List<BlockMetaData> groups = footer.groups();
    IntPredicate mayPass =
        GroupFilter.of(split.filter(), split.schema(), split::storedName, groups);
    List<Stretch> passing = new ArrayList<>();
    int next = 0;
    long end = 0;
    for (int group = 0; group < groups.size(); group++) {
      long first = end;
      end += groups.get(group).getRowCount();
      while (next < stretches.size() && stretches.get(next).end() <= first) {
        next++;
      }
      if (next == stretches.size() || stretches.get(next).first() >= end) {
        continue;
      }
      if (!mayPass.test(group)) {
        skippedGroups++;
        continue;
      }
      for (int i = next; i < stretches.size() && stretches.get(i).first() < end; i++) {
        Stretch stretch = stretches.get(i);
        passing.add(new Stretch(Math.max(first, stretch.first()), Math.min(end, stretch.end())));
      }
    }
    return passing;
  }

  /** In ascending order; some may be empty. */
  public List<Stretch> wanted() {
    return wanted;
  }

  /** How many row groups with wanted keys their statistics have ruled out. */
  public int skippedGroups() {
    return skippedGroups;
  }

  /** The row group that holds a row. */
  public Group groupOf(long row) throws IOException {
    long first = 0;
    for (BlockMetaData group : footer.groups()) {
      if (row < first + group.getRowCount()) {
        return new Group(first, group.getStartingPos());
      }
      first += group.getRowCount();
    }
    throw new IllegalArgumentException("there is no row " + row);
  }
}
