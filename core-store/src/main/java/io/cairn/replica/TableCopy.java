package io.cairn.replica;

import io.cairn.cell.FlatRow;
import io.cairn.fs.Parallel;
import io.cairn.log.LogState;
import io.cairn.log.Segment;
import io.cairn.log.SegmentWriter;
import io.cairn.table.Commit;
import io.cairn.table.CommitInfo;
import io.cairn.table.DataFile;
import io.cairn.table.Lineage;
import io.cairn.table.Mirror;
import io.cairn.table.Slice;
import io.cairn.table.Slices;
import io.cairn.table.Staging;
import io.cairn.table.TableLog;
import io.cairn.table.TableVersion;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.Path;

/**
 * Copies the present state of a table, unflushed writes included, beside any writer. The copy keeps
 * the version's number, because ranks are such numbers and later writes must rank higher.
 */
public record TableCopy(TableLog from) {
  private static final int LARGEST_BATCH = 1 << 20;

  /** Makes a disabled table that {@link #restoreTo} knows for a past state of its original. */
  public void freezeInto(TableLog empty) throws IOException {
    TableVersion version = Moment.of(from, LogState.NONE).version();
    copyInto(empty, version, version.commit(), version.lineage().tableId(), true);
  }

  /** Makes a table that has nothing more to do with its original. */
  public void cloneInto(TableLog empty, boolean disabled) throws IOException {
    TableVersion version = Moment.of(from, LogState.NONE).version();
    CommitInfo commit = version.commit().followedBy("clone", empty.clock().instant());
    copyInto(empty, version, commit, commit.id(), disabled);
  }

  private void copyInto(
      TableLog to, TableVersion version, CommitInfo commit, String tableId, boolean disabled)
      throws IOException {
    to.claimFolder();
    FileCopier copier = new FileCopier(from, to);
    Map<Path, Path> places = new HashMap<>();
    version
        .withLog(LogState.NONE)
        .files(from.layout())
        .forEach(file -> places.put(file, copier.placeOf(file)));
    share(places, copier);
    Lineage lineage = new Lineage(tableId, commit.version(), 0, Map.of(), disabled);
    to.begin(version.as(commit, lineage).withLog(copyLog(version.log(), to)));
  }

  private static void share(Map<Path, Path> places, FileCopier copier) throws IOException {
    Parallel.map(
        List.copyOf(places.entrySet()),
        file -> {
          copier.linkOrCopy(file.getKey(), file.getValue());
          return file;
        });
    copier.syncFoldersOf(places.values());
  }

  /** Whether this is a frozen copy of that table, or of one that it was replicated from. */
  public boolean isPastOf(TableLog table) throws IOException {
    TableVersion frozen = from.latest();
    TableVersion present = table.latest();
    return frozen.isOfSameTable(present) && frozen.number() <= present.number();
  }

  /** Makes this state the next version of a table that it {@link #isPastOf}, and has no writer. */
  public void restoreTo(TableLog table) throws IOException {
    TableVersion frozen = from.latest();
    TableVersion present = table.latest();
    boolean hasFiles =
        present.lineage().retains(frozen.number())
            && table.version(frozen.number()).commit().equals(frozen.commit());
    try (Staging staging = new Staging(table, hasFiles ? frozen : present)) {
      staging.begin();
      TableVersion restored = hasFiles ? frozen : underNewNames(frozen, table);
      staging.commit(
          Commit.restoreCopy(present, restored.withLog(copyLog(frozen.log(), table)), hasFiles));
    }
  }

  /** A vacuum that is still running may delete the old names at any time. */
  private TableVersion underNewNames(TableVersion version, TableLog to) throws IOException {
    Map<DataFile, DataFile> renamed = new HashMap<>();
    List<Slice> slices = new ArrayList<>();
    for (Slice slice : version.slices()) {
      DataFile file = renamed.computeIfAbsent(slice.file(), DataFile::renamed);
      slices.add(new Slice(file, slice.range(), slice.write(), slice.partial(), slice.gain()));
    }
    Map<Path, Path> places = new HashMap<>();
    renamed.forEach(
        (old, file) -> {
          for (int i = 0; i < file.names().size(); i++) {
            places.put(
                from.layout().dataFile(old.family(), old.names().get(i)),
                to.layout().dataFile(file.family(), file.names().get(i)));
          }
        });
    share(places, new FileCopier(from, to));
    for (Path place : places.values()) {
      // A link has the age of its file, for which a vacuum would take it as abandoned.
      to.fs().setTimes(place, to.clock().millis(), -1);
    }
    return new TableVersion(
        version.commit(),
        version.lineage(),
        version.descriptor(),
        version.regions(),
        Slices.of(slices),
        version.lastStamp(),
        version.epochs(),
        Mirror.NONE,
        version.log());
  }

  /** Writes the unflushed rows into a new log file, which the copy's first writer will flush. */
  private LogState copyLog(LogState log, TableLog to) throws IOException {
    List<FlatRow> rows = new ArrayList<>();
    LogState read = from.logs().replay(log, rows::add).released();
    if (rows.isEmpty()) {
      return read.withSegments(List.of());
    }
    try (SegmentWriter writer = to.logs().newSegment()) {
      for (FlatRow row : rows) {
        writer.add(List.of(row), read.lastStamp());
        if (writer.waitingBytes() >= LARGEST_BATCH) {
          writer.send(false);
        }
      }
      writer.send(true);
      return read.withSegments(
          List.of(new Segment(writer.position().segment(), 0, writer.position().offset())));
    }
  }
}
