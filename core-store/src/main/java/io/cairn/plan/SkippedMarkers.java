package io.cairn.plan;

import io.cairn.cell.ByteString;
import io.cairn.cell.ByteView;
import io.cairn.cell.Cell;
import io.cairn.cell.KeyRange;
import io.cairn.hfile.HFileReader;
import io.cairn.scan.FamilyMarkers;
import io.cairn.scan.ReadRules;
import io.cairn.scan.ScanReplay;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * Leaves out the family markers of a snapshot that HBase steps over; see {@link ScanReplay}. Most
 * reads never ask, and then it opens nothing. A replay begins a little before the first row in
 * question, and again from further back for as long as it is unsure.
 */
final class SkippedMarkers implements FamilyMarkers {
  private static final int FIRST_BLOCKS_BACK = 2;

  private final List<SourceFile> files;
  private final ReadRules rules;
  private final ByteString scanStart;
  private final Leftovers leftovers;
  private final Configuration conf;

  // The store that holds the last row in question.
  private List<SourceFile> store = List.of();
  private final List<HFileReader> readers = new ArrayList<>();
  private final List<ScanReplay.Input> inputs = new ArrayList<>();
  private final List<ByteString> starts = new ArrayList<>();
  private long blocksBack;
  private @Nullable ScanReplay replay;

  /** The files are those of one family, in any regions. */
  SkippedMarkers(
      List<SourceFile> files,
      ReadRules rules,
      ByteString scanStart,
      Leftovers leftovers,
      Configuration conf) {
    this.files = files;
    this.rules = rules;
    this.scanStart = scanStart;
    this.leftovers = leftovers;
    this.conf = conf;
  }

  @Override
  public boolean takesEffect(Cell marker) throws IOException {
    ByteView row = marker.row();
    List<SourceFile> holders =
        files.stream()
            .filter(file -> file instanceof HBaseFile stored && stored.part() != FilePart.LOOSE)
            .filter(file -> file.range().contains(row))
            .toList();
    if (holders.isEmpty()) {
      return true;
    }
    if (!holders.equals(store)) {
      open(holders, row.copy());
    }
    while (replay == null || !replay.advanceThrough(row)) {
      closeReplay();
      int start = (int) Math.max(0, starts.size() - blocksBack);
      replay = new ScanReplay(inputs, rules, starts.get(start), start == 0);
      blocksBack *= 2;
    }
    return replay.heeds(marker);
  }

  private void open(List<SourceFile> holders, ByteString row) throws IOException {
    close();
    store = holders;
    for (SourceFile file : holders) {
      HFileReader reader = file.open(conf);
      readers.add(reader);
      if (!leftovers.include(file, reader) && file.mayAffect(reader, rules)) {
        inputs.add(
            new ScanReplay.Input(
                reader, file.range(), file.layer(reader, rules), file.isPartial()));
      }
    }
    KeyRange before = KeyRange.closed(scanStart, row);
    HFileReader largest = Collections.max(readers, Comparator.comparingLong(HFileReader::length));
    starts.add(scanStart);
    largest.boundaries(before, 1).forEach(boundary -> starts.add(boundary.row()));
    blocksBack = FIRST_BLOCKS_BACK;
  }

  private void closeReplay() {
    if (replay != null) {
      replay.close();
      replay = null;
    }
  }

  @Override
  public void close() throws IOException {
    closeReplay();
    for (HFileReader reader : readers) {
      reader.close();
    }
    readers.clear();
    inputs.clear();
    starts.clear();
  }
}
