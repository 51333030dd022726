package io.cairn.spark.write;

import io.cairn.cell.ByteString;
import io.cairn.cell.SplitPoints;
import io.cairn.error.CairnException;
import io.cairn.error.Names;
import io.cairn.fs.FileSystems;
import io.cairn.load.Destination.Staged;
import io.cairn.load.NewerCells;
import io.cairn.load.Scratch;
import io.cairn.plan.GainCounter;
import io.cairn.plan.ScanSplit;
import io.cairn.table.Family;
import io.cairn.table.NewFile;
import io.cairn.write.DuplicateKeyException;
import io.cairn.write.RegionWriter;
import io.cairn.write.RowSink;
import io.cairn.write.RowSource;
import io.cairn.write.SidecarWriter;
import io.cairn.write.SortedRowWriter;
import io.cairn.write.TypedWrite;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * Writes sorted rows as HFiles. Each attempt writes into a folder of its own.
 *
 * @param timestamp for deletions, and for rows that bring none
 */
record SortTask(
    TypedWrite write,
    long timestamp,
    List<Family> families,
    SplitPoints regions,
    Path scratch,
    Safeguards safeguards)
    implements Serializable {

  /** What an attempt has written. */
  record Written(List<Staged> files, long duplicates) implements Serializable {}

  /** The memory in which it sorts the entries of indexes. */
  int indexBytes() {
    return families.stream().allMatch(it -> it.indexes().isEmpty()) ? 0 : SidecarWriter.SORT_BYTES;
  }

  Written run(RowSource sorted, Configuration conf) throws IOException {
    Path folder = new Path(scratch, Scratch.uniqueName());

    // Few tasks share a region, so with one file each HBase's loader never finds too many there.
    long fileBytes = write.firstFamily() == null ? Long.MAX_VALUE : RegionWriter.DEFAULT_FILE_BYTES;
    try (RegionWriter out =
        new RegionWriter(
            FileSystems.of(folder, conf), folder, families, regions, Set.of(), fileBytes)) {
      SortedRowWriter rows = new SortedRowWriter(write.layout(), timestamp, out);
      if (safeguards.distinctKeys()) {
        rows.keepOneRowOfEachKey();
      }
      ScanSplit before = write.ownTimestamps() ? null : safeguards.counted();
      GainCounter gains = before == null ? null : new GainCounter(before, regions, conf);
      feedChecked(sorted, gains == null ? rows : gains.andThen(rows), conf);
      rows.flush();
      List<Staged> files = new ArrayList<>();
      for (NewFile file : gains == null ? out.finish() : gains.finish(out.finish())) {
        Path path = RegionWriter.path(folder, file.family(), file.name());
        files.add(visible(new Staged(path, file.replacing(write.replacedIn(file.family()))), conf));
      }
      return new Written(files, rows.duplicates());
    } catch (DuplicateKeyException e) {
      throw new CairnException(
          ("duplicate key %s: two different rows have it. Add a column to the key, or pick a winner"
                  + " with 'duplicates' = first, last or latest:COLUMN")
              .formatted(show(e.key())));
    }
  }

  private void feedChecked(RowSource sorted, RowSink rows, Configuration conf) throws IOException {
    ScanSplit kept = safeguards.kept();
    if (kept == null) {
      sorted.sendTo(rows);
      return;
    }
    WipeCheck check = new WipeCheck(kept, write, conf);
    sorted.sendTo(check.andThen(rows));
    Optional<ByteString> wiped = check.findWiped();
    if (wiped.isPresent()) {
      throw new CairnException(
          ("row %s exists, and MERGE would clear its values with the NULLs of another row; nothing"
                  + " was written. Match it in ON, and update or delete it")
              .formatted(show(wiped.get())));
    }
  }

  private Staged visible(Staged file, Configuration conf) throws IOException {
    NewerCells rivals = safeguards.rivals();
    Optional<ByteString> hidden = rivals == null ? Optional.empty() : rivals.findHidden(file, conf);
    if (hidden.isPresent()) {
      throw new CairnException(
          "row %s has cells with a later timestamp, which would hide its change; nothing was written"
              .formatted(show(hidden.get())));
    }
    return file;
  }

  private String show(ByteString key) {
    return Names.quote(write.schema().key().format(write.schema().columns(), key.view()));
  }
}
