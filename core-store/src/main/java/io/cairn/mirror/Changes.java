package io.cairn.mirror;

import io.cairn.cell.ByteString;
import io.cairn.cell.ByteView;
import io.cairn.cell.KeyRange;
import io.cairn.cell.KeyRanges;
import io.cairn.hfile.ReadCounts;
import io.cairn.plan.SliceFile;
import io.cairn.scan.MergingScanner;
import io.cairn.scan.MobFiles;
import io.cairn.scan.ReadRules;
import io.cairn.scan.ScanInput;
import io.cairn.table.Family;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a split that have changed since its part was made, in key order, some at a time. For
 * each it tells where it lies among the stored rows, and which of the stored values still show.
 *
 * <p>Changes that are newer than all the part's cells are merged over {@link StandIns}. Two kinds
 * of row are not settled by that, and are <i>reread</i> from all their HFiles: one with an older
 * change, and one that has lost only some cells and got none, and so may or may not be left.
 */
public final class Changes implements Closeable {
  private final MirrorSplit split;
  private final Configuration conf;
  private final OpenFiles files;
  private final ChangedKeys keys;
  private final ChangedRows rows;
  private final ByteView key = new ByteView();

  /** For each key, what {@link KeyIndex#find} has said. */
  private final long[] places;

  private final BitSet reread = new BitSet();
  private @Nullable KeyIndex index;
  private boolean started;
  private int first;
  private int end;

  Changes(MirrorSplit split, Configuration conf, ReadCounts counts) {
    this.split = split;
    this.conf = conf;
    this.files = new OpenFiles(conf, counts);
    this.rows = new ChangedRows(split);
    this.places = new long[rows.capacity()];
    this.keys = new ChangedKeys(split, places.length);
  }

  /** Moves on to one or more rows; false at the end, and on every call after that. */
  public boolean next() throws IOException {
    first = end;
    if (first == keys.size() && !nextKeys()) {
      return false;
    }
    merge();
    if (findDoubts()) {
      merge();
    }
    return true;
  }

  private boolean nextKeys() throws IOException {
    if (!started) {
      started = true;
      for (SliceFile file : split.files()) {
        keys.add(files.cells(file, split.keys()), file);
      }
    }
    first = 0;
    end = 0;
    if (!keys.next()) {
      return false;
    }
    if (index == null) {
      index = new KeyIndex(split.keysFile(), split.part().rows(), conf);
    }
    for (int row = 0; row < keys.size(); row++) {
      places[row] = index.find(keys.key(row, key));
      reread.set(row, keys.isLate(row));
    }
    return true;
  }

  private void merge() throws IOException {
    BitSet overlaid = new BitSet();
    List<KeyRange> lookups = new ArrayList<>();
    for (int row = first; row < keys.size(); row++) {
      if (reread.get(row)) {
        lookups.add(KeyRange.row(keys.key(row, key).copy()));
      } else if (mayKeepValues(row)) {
        overlaid.set(row);
      }
    }
    KeyRange span =
        KeyRange.closed(keys.key(first, key).copy(), keys.key(keys.size() - 1, key).copy());
    KeyRanges changed = split.keys().intersect(span);
    KeyRanges whole = new KeyRanges(lookups);
    List<MergingScanner.Store> stores = new ArrayList<>();
    for (Family family : split.reading().families()) {
      ReadRules rules = split.reading().rules(family.name());
      List<ScanInput> inputs = new ArrayList<>(inputs(split.files(), family, changed, rules));
      inputs.addAll(inputs(split.base(), family, whole, rules));
      List<ByteString> qualifiers = rows.qualifiers(stores.size());
      if (!qualifiers.isEmpty()) {
        long time = split.part().newestTimestamp();
        inputs.add(new StandIns(keys, overlaid, family.bytes(), qualifiers, time));
      }
      stores.add(new MergingScanner.Store(rules, inputs));
    }
    try (MergingScanner cells = new MergingScanner(stores, MobFiles.NONE)) {
      end = rows.fill(cells, keys, first, overlaid);
    }
  }

  private List<ScanInput> inputs(
      List<SliceFile> all, Family family, KeyRanges wanted, ReadRules rules) {
    return all.stream()
        .filter(file -> file.family().equals(family.name()) && wanted.overlaps(file.range()))
        .map(file -> files.input(file, wanted, rules))
        .toList();
  }

  private boolean mayKeepValues(int row) {
    return replaces(row) && !keys.isWiped(row);
  }

  private boolean findDoubts() {
    boolean found = false;
    for (int row = first; row < end; row++) {
      if (!rows.exists(row) && mayKeepValues(row) && !reread.get(row)) {
        reread.set(row);
        found = true;
      }
    }
    return found;
  }

  /** The current rows are those from this one up to {@link #end}. */
  public int first() {
    return first;
  }

  public int end() {
    return end;
  }

  /** How many stored rows come before this row. */
  public long position(int row) {
    return Math.max(places[row], ~places[row]);
  }

  /** Whether the stored row at its position has the same key. */
  public boolean replaces(int row) {
    return places[row] >= 0;
  }

  /** What the rows now hold. The object is the same every time. */
  public ChangedRows rows() {
    return rows;
  }

  @Override
  public void close() throws IOException {
    try (files;
        keys) {
      if (index != null) {
        index.close();
      }
    }
  }
}
