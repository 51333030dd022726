package io.cairn.store;

import io.cairn.cell.ByteString;
import io.cairn.cell.Cell;
import io.cairn.cell.KeyRange;
import io.cairn.cell.KeyRanges;
import io.cairn.plan.Source;
import io.cairn.table.Commit;
import io.cairn.table.NewFile;
import io.cairn.table.TableLog;
import io.cairn.table.TableVersion;
import io.cairn.write.RegionWriter;
import java.io.IOException;
import java.util.List;
import java.util.Set;

/** Writes of one cell as other processes make them. They begin now, and the caller commits them. */
record BulkWrites(TableLog log) {
  Commit load(String row, String value) throws IOException {
    return write(log.latest(), row, "q", value, List.of());
  }

  /** A MERGE that has read the row. */
  Commit statement(String row) throws IOException {
    TableVersion read = Source.latest(log, Tables.CONF).version();
    return write(read, row, "q", "merged", List.of())
        .named("merge")
        .basedOn(read, KeyRanges.of(KeyRange.row(ByteString.utf8(row))));
  }

  Commit write(
      TableVersion from, String row, String qualifier, String value, List<ByteString> replaced)
      throws IOException {
    long stamp = from.nextStamp(System.currentTimeMillis());
    Cell cell = new Cell();
    cell.row().set(ByteString.utf8(row).view());
    cell.family().set(ByteString.utf8("f").view());
    cell.qualifier().set(ByteString.utf8(qualifier).view());
    cell.value().set(ByteString.utf8(value).view());
    cell.setTimestamp(stamp);
    try (RegionWriter writer =
        new RegionWriter(
            log.fs(),
            log.layout().data(),
            from.descriptor().families(),
            from.regions(),
            Set.of(),
            1 << 20)) {
      writer.startRow(cell.row());
      writer.append(0, cell);
      List<NewFile> files = writer.finish().stream().map(file -> file.replacing(replaced)).toList();
      return Commit.append(from.descriptor()).add(files).stampedAt(stamp);
    }
  }
}
