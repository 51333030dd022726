package io.cairn.mirror;

import static java.util.Objects.requireNonNull;

import io.cairn.cell.KeyRanges;
import io.cairn.hfile.ReadCounts;
import io.cairn.plan.Extent;
import io.cairn.plan.Projection;
import io.cairn.plan.ScanSpec;
import io.cairn.plan.SliceFile;
import io.cairn.plan.Split;
import io.cairn.plan.Stored;
import io.cairn.scan.ReadRules;
import io.cairn.schema.Column;
import io.cairn.schema.Condition;
import io.cairn.schema.Schema;
import io.cairn.table.Family;
import io.cairn.table.MirrorPart;
import io.cairn.table.TableLayout;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * Rows of a scan that one part of the mirror holds. They are its {@link StoredRows}, with its
 * {@link Changes} laid over them. Rows that fail the scan's filter may be among them.
 *
 * @param storedColumns the scan's columns, as the Parquet file names them
 * @param files the changes since the part was made
 * @param base the files that it stands for, read only for rows that the changes do not settle
 */
public record MirrorSplit(
    Reading reading,
    MirrorPart part,
    List<Column> storedColumns,
    @Override KeyRanges keys,
    @Override List<SliceFile> files,
    List<SliceFile> base)
    implements Split {

  /** What all the splits of a plan share. The families are in the order of their names' bytes. */
  record Reading(
      Path root, List<Family> families, Projection projection, Condition filter, long now)
      implements Serializable {
    ReadRules rules(String family) {
      return ScanSpec.all().withNow(now).rulesFor(Family.find(families, family));
    }
  }

  private record RowsFile(@Override List<Path> locations, @Override long length)
      implements Stored {}

  public Path rowsFile() {
    return new TableLayout(reading.root()).mirrorRows(part.name());
  }

  Path keysFile() {
    return new TableLayout(reading.root()).mirrorKeys(part.name());
  }

  Schema schema() {
    return requireNonNull(reading.projection().schema());
  }

  Condition filter() {
    return reading.filter();
  }

  String storedName(int position) {
    return storedColumns.get(reading.projection().positions().indexOf(position)).name();
  }

  boolean isWhole() {
    return keys.equals(KeyRanges.of(part.range()));
  }

  /** Whether the split's rows are just those of its part. */
  public boolean isAllOfPart() {
    return isWhole() && files.isEmpty() && filter() == Condition.Constant.TRUE;
  }

  @Override
  public long bytes() {
    return StoredColumns.bytes(part, storedColumns)
        + files.stream().mapToLong(SliceFile::length).sum();
  }

  @Override
  public List<Extent> extents() {
    return List.of(Extent.whole(new RowsFile(List.of(rowsFile()), part.length())));
  }

  public StoredRows openRows(Configuration conf) throws IOException {
    return new StoredRows(this, conf);
  }

  /** Reads nothing until it moves, and then adds to the counts. */
  public Changes openChanges(Configuration conf, ReadCounts counts) {
    return new Changes(this, conf, counts);
  }
}
