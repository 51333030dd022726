package io.cairn.table;

import io.cairn.error.CorruptFileException;
import io.cairn.fs.AtomicFiles;
import io.cairn.fs.FileSystems;
import io.cairn.fs.UnknownOutcomeException;
import io.cairn.table.HeadMarks.Mark;
import io.cairn.table.VersionFiles.Stored;
import java.io.IOException;
import java.lang.ref.SoftReference;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Finds the newest version and adds the next. It remembers the newest that it has seen, and reads
 * only what follows.
 *
 * <p>Vacuum deletes version files in ascending order. So as long as a version's file is there, the
 * numbers after it have not been freed: a file that is absent was never made, and one that is
 * present won its number. Both reading and committing check that afterwards.
 */
final class Head {
  /** A version, and the checksum of its file, which is empty in a replica. */
  record Known(TableVersion version, String checksum) {
    long number() {
      return version.number();
    }
  }

  /**
   * The last that any instance has seen of each large table. Spark opens a table for every
   * statement, and would otherwise read its checkpoint each time.
   */
  private static final Map<Path, SoftReference<Known>> SHARED = new ConcurrentHashMap<>();

  private static final int LEAST_SLICES_TO_SHARE = 1024;

  private final FileSystem fs;
  private final TableLayout layout;
  private final VersionFiles files;
  private final HeadMarks marks;
  private final ReplicaFolder replica;

  /** Threads may set an older version over a newer, which costs only a few reads. */
  private volatile @Nullable Known known;

  /** A writer asks around every sync, and making a path costs more than looking at it. */
  private volatile @Nullable Proof lastProof;

  private record Proof(CommitInfo commit, Path path) {}

  Head(FileSystem fs, TableLayout layout, ReplicaFolder replica) {
    this.replica = replica;
    this.fs = fs;
    this.layout = layout;
    this.files = new VersionFiles(fs, layout);
    this.marks = new HeadMarks(fs, layout);
    SoftReference<Known> shared = SHARED.get(layout.root());
    this.known = shared == null ? null : shared.get();
  }

  /** Null if there is no table. */
  @Nullable Known find() throws IOException {
    Known last = known;
    Known newest = last == null ? null : advance(last);
    if (newest == null && replica.isActive()) {
      // Not remembered, as the files that follow it need not count yet.
      known = null;
      TableVersion shown = replica.newest();
      return shown == null ? null : new Known(shown, "");
    }
    newest = newest == null ? open() : newest;
    remember(newest);
    return newest;
  }

  private void remember(@Nullable Known newest) {
    known = newest;
    if (newest != null && newest.version().slices().size() >= LEAST_SLICES_TO_SHARE) {
      SHARED.put(layout.root(), new SoftReference<>(newest));
    } else {
      SHARED.remove(layout.root());
    }
  }

  boolean exists() throws IOException {
    return replica.isActive() ? find() != null : startingNumber() > 0;
  }

  boolean isNewest(TableVersion version) throws IOException {
    CommitInfo commit = version.commit();
    Proof proof = lastProof;
    if (proof == null || !proof.commit().equals(commit)) {
      proof = new Proof(commit, marks.proofOf(commit));
      lastProof = proof;
    }
    if (fs.exists(proof.path())) {
      return true;
    }
    Known newest = find();
    // A replica's log grows without a commit.
    return newest != null
        && newest.version().commit().equals(commit)
        && (!newest.checksum().isEmpty() || newest.version().log().equals(version.log()));
  }

  /** Null if the version's file has gone, through vacuum or with its table. */
  private @Nullable Known advance(Known from) throws IOException {
    Known reached = from;
    for (Stored next; (next = files.find(reached.number() + 1)) != null; ) {
      if (!next.delta().parentId().equals(reached.version().commit().id()) && !isThere(from)) {
        return null;
      }
      reached = new Known(files.apply(next.delta(), reached.version()), next.checksum());
    }
    return isThere(from) ? reached : null;
  }

  private boolean isThere(Known version) throws IOException {
    return files.holds(version.number(), version.checksum());
  }

  private @Nullable Known open() throws IOException {
    for (long start = startingNumber(); start > 0; ) {
      long tried = start;
      try {
        Stored stored = files.find(start);
        if (stored == null) {
          throw files.missing(start);
        }
        Known newest = advance(new Known(files.load(stored.delta()), stored.checksum()));
        if (newest != null) {
          return newest;
        }
        start = startingNumber();
      } catch (CorruptFileException e) {
        // A file that went while the table moved on was vacuumed or dropped, not lost.
        start = startingNumber();
        if (start == tried) {
          throw e;
        }
      }
    }
    return null;
  }

  /** The newest version or one shortly before it; zero if there is none. */
  private long startingNumber() throws IOException {
    List<Mark> all = marks.list();
    long hinted = all.stream().mapToLong(Mark::provenOrLikely).max().orElse(0);
    if (hinted > 0 && fs.exists(layout.version(hinted))) {
      return hinted;
    }
    long listed = Arrays.stream(files.numbersIn(layout.versions())).max().orElse(0);
    Mark proof =
        all.stream()
            .filter(mark -> !mark.pending() && mark.version() > listed)
            .max(Comparator.comparingLong(Mark::version))
            .orElse(null);
    if (proof != null && fs.exists(proof.path())) {
      throw new CorruptFileException(
          "table " + layout,
          "its newest version, %s, is missing; put it back, or delete %s to give up that commit"
              .formatted(
                  FileSystems.display(layout.version(proof.version())),
                  FileSystems.display(proof.path())));
    }
    return listed;
  }

  /**
   * Makes {@code delta}, which gives {@code next}, follow {@code base}; false if a rival was first.
   */
  boolean append(@Nullable Known base, Delta delta, TableVersion next) throws IOException {
    byte[] bytes = VersionFile.encode(delta);
    Known own = new Known(next, VersionFile.checksumOf(bytes));
    boolean won = false;
    try {
      if (!announce(next.commit())) {
        return false;
      }
      if (base != null) {
        marks.retire(base.version().commit());
      }
      won =
          AtomicFiles.createIfAbsent(fs, layout.version(next.number()), bytes) && counts(own, base);
    } finally {
      marks.settle(next.commit(), won);
    }
    if (won) {
      remember(own);
    }
    return won;
  }

  /** False if the number is taken: then a vacuum may have deleted the mark while it was open. */
  private boolean announce(CommitInfo commit) throws IOException {
    try {
      marks.announce(commit);
      return true;
    } catch (IOException e) {
      if (startingNumber() < commit.version()) {
        throw e;
      }
      return false;
    }
  }

  /** Whether a file just created follows its base, or else has only taken a freed number. */
  private boolean counts(Known own, @Nullable Known base) throws UnknownOutcomeException {
    Path path = layout.version(own.number());
    try {
      if (base == null ? files.numbersIn(layout.versions()).length == 1 : isThere(base)) {
        return true;
      }
      Stored child = files.find(own.number() + 1);
      if (child != null && child.delta().parentId().equals(own.version().commit().id())) {
        return true;
      }
      // Had it counted, vacuum would have deleted it before its child.
      if (!isThere(own)) {
        throw new IOException("the table was vacuumed or dropped meanwhile");
      }
      fs.delete(path, false);
      return false;
    } catch (IOException | CorruptFileException e) {
      throw new UnknownOutcomeException(path, new IOException(e.getMessage(), e));
    }
  }
}
