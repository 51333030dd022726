package io.cairn.table;

import io.cairn.index.Sidecar;
import java.util.List;
import io.cairn.cell.KeyRange;
import io.cairn.scan.TimeRange;
import java.io.Serializable;

/** A file, and the rows for which it counts. Its cells outside that range do not exist. */
public record Slice(DataFile file, KeyRange range, Write write) implements Serializable {
  /** See {@link DataFile#indexed}. */
  Slice indexed(TableDescriptor table, List<Sidecar> offered) {
    return new Slice(file.indexed(table.family(file.family()).indexes(), offered), range, write);
  }

  /** The timestamps that a read sees. */
  public TimeRange timestamps() {
    Long stamp = write.stamp();
    return stamp == null ? file.timestamps() : TimeRange.at(stamp);
  }
}
