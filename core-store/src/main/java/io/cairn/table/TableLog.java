package io.cairn.table;

import io.cairn.cell.KeyRanges;
import io.cairn.error.CairnException;
import io.cairn.error.CorruptFileException;
import io.cairn.error.UsageException;
import io.cairn.fs.AtomicFiles;
import io.cairn.fs.DurableFiles;
import io.cairn.fs.FileSystems;
import io.cairn.fs.PositionedInput;
import io.cairn.fs.UnknownOutcomeException;
import io.cairn.hfile.HFileReader;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * The numbered versions of one table, which need not exist yet. A commit creates the next version
 * file only if it is absent, so any number of threads and processes may read and commit at once.
 * Reading writes nothing.
 */
public final class TableLog {
  private static final int CHECKPOINT_INTERVAL = 16;

  private final FileSystem fs;
  private final TableLayout layout;
  private final InstantSource clock;

  public TableLog(FileSystem fs, Path root, InstantSource clock) {
    this.fs = fs;
    this.layout = new TableLayout(fs.makeQualified(root));
    this.clock = clock;
  }

  public static TableLog at(Path root, Configuration conf) throws IOException {
    return new TableLog(FileSystems.of(root, conf), root, InstantSource.system());
  }

  public TableLayout layout() {
    return layout;
  }

  /** The newest version, or nothing if no commit has made the table. */
  public Optional<TableVersion> find() throws IOException {
    long newest = newestNumber();
    return newest == 0 ? Optional.empty() : Optional.of(load(newest));
  }

  public boolean exists() throws IOException {
    return newestNumber() > 0;
  }

  public TableVersion latest() throws IOException {
    return load(requireNewestNumber());
  }

  public TableVersion version(long number) throws IOException {
    long newest = requireNewestNumber();
    if (number < 1 || number > newest) {
      throw new CairnException(
          "table %s has no version %s: it has versions 1 to %s".formatted(layout, number, newest));
    }
    return load(number);
  }

  /** The version that was the newest at that time. */
  public TableVersion versionAt(Instant time) throws IOException {
    long low = 0;
    long high = requireNewestNumber();
    while (low < high) {
      long middle = high - (high - low) / 2;
      if (read(middle).commit().time().isAfter(time)) {
        high = middle - 1;
      } else {
        low = middle;
      }
    }
    if (low == 0) {
      throw new CairnException(
          "table %s did not exist at %s: it was created at %s"
              .formatted(layout, time, read(1).commit().time()));
    }
    return load(low);
  }

  /** Every commit, oldest first. */
  public List<CommitInfo> history() throws IOException {
    List<CommitInfo> commits = new ArrayList<>();
    for (long number = 1, newest = requireNewestNumber(); number <= newest; number++) {
      commits.add(read(number).commit());
    }
    return commits;
  }

  /** The timestamp for a write that begins now; see {@link Commit#stampedAt}. */
  public long nextStamp() throws IOException {
    return find().map(version -> version.nextStamp(clock.millis())).orElseGet(clock::millis);
  }

  /**
   * Marks the folder as Cairn's, before anything is written into it. Refuses a folder that holds
   * other things, and a file system on which commits would not be atomic.
   */
  public void claimFolder() throws IOException {
    AtomicFiles.requireSupport(fs, layout.root());
    // In this order, because a rival makes the mark before anything else.
    if (list(layout.root()).length > 0 && !isMarked()) {
      throw new CairnException(
          "cannot create a table at %s: it exists, and is neither a table nor an empty folder"
              .formatted(layout));
    }
    DurableFiles.createDirectories(fs, layout.versions());
  }

  /**
   * Undoes {@link #claimFolder} after a first write has failed, unless a rival has put anything
   * into the folder.
   */
  public void releaseFolder(boolean keepRoot) throws IOException {
    List<Path> folders = new ArrayList<>(List.of(layout.jobs(), layout.versions()));
    Arrays.stream(list(layout.data())).map(FileStatus::getPath).forEach(folders::add);
    folders.addAll(List.of(layout.data(), layout.rejects(), layout.metadata()));
    if (!keepRoot) {
      folders.add(layout.root());
    }
    for (Path folder : folders) {
      if (!deleteIfEmpty(folder)) {
        return;
      }
    }
  }

  /**
   * Makes a change the next version, trying again for as long as rivals are quicker.
   *
   * @throws UnknownOutcomeException if it may have happened: then delete none of its files. After
   *     any other exception it has not happened, and never will.
   */
  public TableVersion commit(Commit commit) throws IOException {
    Commit.Premise premise = commit.premise();
    if (premise == null) {
      claimFolder();
    }
    while (true) {
      TableVersion base = find().orElse(null);
      if (premise != null) {
        check(premise, base == null ? 0 : base.number());
      }
      Delta delta = commit.after(base, layout, clock.millis());
      TableVersion next = delta.applyTo(base);
      if (next.number() % CHECKPOINT_INTERVAL == 0) {
        delta = Delta.checkpoint(next, delta.parentId());
      }
      if (AtomicFiles.createIfAbsent(
          fs, layout.version(next.number()), VersionFile.encode(delta))) {
        return next;
      }
    }
  }

  private void check(Commit.Premise premise, long newest) throws IOException {
    long number = premise.version().version();
    if (newest < number || !read(number).commit().id().equals(premise.version().id())) {
      throw new CommitConflictException(
          layout, "was dropped or renamed during this write, so nothing was written");
    }
    while (!premise.keys().isEmpty() && number < newest) {
      Delta rival = read(++number);
      if (rival.dropsAllRows() || holdAny(rival.written(), premise.keys())) {
        throw new CommitConflictException(
            layout,
            ("has a conflict: version %s (%s) changed rows that this statement had read."
                    + " Nothing was written; run it again")
                .formatted(number, rival.commit().operation()));
      }
    }
  }

  private boolean holdAny(List<Slice> slices, KeyRanges keys) throws IOException {
    for (Slice slice : slices) {
      if (keys.overlaps(slice.range())) {
        Path file = layout.dataFile(slice.file().family(), slice.file().name());
        try (HFileReader reader = HFileReader.open(PositionedInput.open(fs, List.of(file)))) {
          if (reader.cursor(keys.intersect(slice.range())).next()) {
            return true;
          }
        }
      }
    }
    return false;
  }

  /**
   * Ends the table in one step, and then deletes its files. Whatever else lies in its folder stays.
   */
  public void drop() throws IOException {
    if (fs.exists(layout.versions()) && !fs.rename(layout.versions(), layout.droppedVersions())) {
      throw new IOException("cannot drop table " + layout);
    }
    for (FileStatus family : list(layout.data())) {
      for (FileStatus file : list(family.getPath())) {
        if (isDataFile(family, file)) {
          fs.delete(file.getPath(), false);
        }
      }
      if (family.isDirectory()) {
        deleteIfEmpty(family.getPath());
      }
    }
    deleteIfEmpty(layout.data());
    fs.delete(layout.metadata(), true);
    deleteIfEmpty(layout.root());
  }

  /** Something in the table's folder that {@link #drop} would leave there. */
  public Optional<Path> findForeignFile() throws IOException {
    List<String> own = List.of(layout.metadata().getName(), layout.data().getName());
    for (FileStatus entry : list(layout.root())) {
      if (!own.contains(entry.getPath().getName())) {
        return Optional.of(entry.getPath());
      }
    }
    for (FileStatus family : list(layout.data())) {
      for (FileStatus file : list(family.getPath())) {
        if (!isDataFile(family, file)) {
          return Optional.of(file.getPath());
        }
      }
    }
    return Optional.empty();
  }

  private static boolean isDataFile(FileStatus family, FileStatus file) {
    return family.isDirectory() && file.isFile() && DataFile.isName(file.getPath().getName());
  }

  private boolean deleteIfEmpty(Path folder) throws IOException {
    boolean empty = list(folder).length == 0;
    if (empty) {
      fs.delete(folder, false);
    }
    return empty;
  }

  /** Whether the folder is Cairn's, though its first commit may be still to come. */
  public boolean isMarked() throws IOException {
    return fs.exists(layout.metadata());
  }

  private TableVersion load(long number) throws IOException {
    Deque<Delta> deltas = new ArrayDeque<>(List.of(read(number)));
    while (!deltas.getFirst().isCheckpoint()) {
      Delta child = deltas.getFirst();
      Delta parent = read(child.commit().version() - 1);
      if (!parent.commit().id().equals(child.parentId())) {
        throw new CorruptFileException(
            name(child.commit().version()), "it does not follow from the version before it");
      }
      deltas.addFirst(parent);
    }
    TableVersion version = apply(deltas.removeFirst(), null);
    for (Delta delta : deltas) {
      version = apply(delta, version);
    }
    return version;
  }

  private TableVersion apply(Delta delta, @Nullable TableVersion base) {
    TableVersion version = delta.applyTo(base);
    try {
      delta.added().forEach(slice -> version.descriptor().family(slice.file().family()));
    } catch (UsageException e) {
      throw new CorruptFileException(name(version.number()), "it has an " + e.getMessage(), e);
    }
    return version;
  }

  private Delta read(long number) throws IOException {
    Delta delta;
    try (InputStream in = fs.open(layout.version(number))) {
      delta = VersionFile.decode(in.readAllBytes(), name(number));
    } catch (FileNotFoundException e) {
      if (fs.exists(layout.version(number))) {
        throw e;
      }
      throw new CorruptFileException("table " + layout, name(number) + " is missing", e);
    }
    if (delta.commit().version() != number) {
      throw new CorruptFileException(name(number), "it holds version " + delta.commit().version());
    }
    return delta;
  }

  private String name(long number) {
    return FileSystems.display(layout.version(number));
  }

  private long requireNewestNumber() throws IOException {
    long newest = newestNumber();
    if (newest == 0) {
      throw new CairnException("there is no table at " + layout);
    }
    return newest;
  }

  /** Zero if there is no version. */
  private long newestNumber() throws IOException {
    return Arrays.stream(list(layout.versions()))
        .flatMapToLong(file -> TableLayout.versionNumber(file.getPath()).stream())
        .max()
        .orElse(0);
  }

  private FileStatus[] list(Path directory) throws IOException {
    try {
      return fs.listStatus(directory);
    } catch (FileNotFoundException e) {
      return new FileStatus[0];
    }
  }
}
