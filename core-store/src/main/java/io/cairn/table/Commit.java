package io.cairn.table;

import io.cairn.cell.KeyRanges;
import io.cairn.cell.SplitPoints;
import io.cairn.index.Sidecar;
import io.cairn.table.Proposal.Operation;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/**
 * One all-or-nothing change to a table, for {@link TableLog#commit}. It says what is wanted; ranks
 * and timestamps are settled against whichever version it ends up following.
 */
public final class Commit {
  /** What the history calls the commit of a memstore. */
  public static final String FLUSH = "flush";

  /** The operation of a version that changes nothing, and says that a bulk commit is to follow. */
  public static final String BARRIER = "prepare";

  private final Proposal proposal;

  private Commit(Operation operation, TableDescriptor descriptor) {
    proposal = new Proposal(operation, descriptor);
  }

  /** Makes a table that must not exist. */
  public static Commit create(TableDescriptor descriptor) {
    return new Commit(Operation.CREATE, descriptor);
  }

  /** Adds to a table that has this descriptor, or makes it. */
  public static Commit append(TableDescriptor descriptor) {
    return new Commit(Operation.APPEND, descriptor);
  }

  /** Replaces a table's descriptor and all of its data, or makes it. */
  public static Commit overwrite(TableDescriptor descriptor) {
    return new Commit(Operation.OVERWRITE, descriptor);
  }

  /** Replaces all the data of a table that has this descriptor. */
  public static Commit truncate(TableDescriptor descriptor) {
    return new Commit(Operation.TRUNCATE, descriptor);
  }

  /**
   * Gives a table another descriptor, with the same key. A family that it lacks goes with its
   * cells, for which the table must have no writer and an empty log.
   */
  public static Commit alter(TableVersion version, TableDescriptor altered) {
    if (altered.schema() != null) {
      // The rows of a typed table exist by their cells in its first family.
      altered.family(version.descriptor().families().get(0).name());
    }
    Commit commit = new Commit(Operation.ALTER, version.descriptor());
    commit.proposal.altered = altered;
    return commit.basedOn(version, KeyRanges.NONE);
  }

  /** Puts in what compactions have made; each must still {@linkplain Rewrite#fits fit}. */
  public static Commit compact(TableVersion read, List<Rewrite> rewrites) {
    Commit commit = new Commit(Operation.COMPACT, read.descriptor());
    commit.proposal.rewrites = List.copyOf(rewrites);
    return commit.basedOn(read, KeyRanges.NONE);
  }

  /** Brings back the descriptor, regions and data of an earlier version. */
  public static Commit restore(TableVersion earlier) {
    Commit commit = new Commit(Operation.RESTORE, earlier.descriptor());
    commit.proposal.restored = earlier;
    return commit.regions(earlier.regions()).basedOn(earlier, KeyRanges.NONE);
  }

  /**
   * The same from a copy of such a version, whose log is in a new file of this table.
   *
   * @param retained whether its files are those of a version that the table retains; if not, they
   *     are new too
   */
  public static Commit restoreCopy(TableVersion present, TableVersion copy, boolean retained) {
    Commit commit = restore(copy).basedOn(present, KeyRanges.NONE);
    commit.proposal.restoresNewFiles = !retained;
    long stamp = Math.max(copy.lastStamp(), copy.log().lastStamp());
    commit.proposal.logChange =
        (log, version) ->
            log.takenBy("", Duration.ZERO).withSegments(copy.log().segments()).reaching(stamp);
    return commit;
  }

  /** Changes neither the descriptor nor any slice of the table that had this version. */
  public static Commit amend(TableVersion version, Amendment amendment) {
    Commit commit = new Commit(Operation.AMEND, version.descriptor());
    commit.proposal.amendment = amendment;
    return commit.named(amendment.operation()).basedOn(version, KeyRanges.NONE);
  }

  /**
   * Swaps stale parts of the mirror for others that were made from {@code read}, and are durable. A
   * new part is left out if the slices that it was made from have been rewritten meanwhile, or
   * given another TTL.
   */
  public static Commit mirror(TableVersion read, List<MirrorPart> stale, List<MirrorPart> made) {
    Commit commit = new Commit(Operation.MIRROR, read.descriptor());
    commit.proposal.refresh = newest -> Mirror.refresh(read, stale, made, newest);
    commit.proposal.mirrored = new Mirror(made);
    return commit.basedOn(read, KeyRanges.NONE);
  }

  /** Gives durable sidecars to those of their files that still count, and still lack them. */
  public static Commit index(TableVersion read, Map<DataFile, List<Sidecar>> sidecars) {
    Commit commit = new Commit(Operation.INDEX, read.descriptor());
    commit.proposal.sidecars = Map.copyOf(sidecars);
    return commit.basedOn(read, KeyRanges.NONE);
  }

  /** A step of the embedded writer of the table that had this version; a flush adds files too. */
  public static Commit ofLog(TableVersion version, String operation, LogChange change) {
    Commit commit = new Commit(Operation.AMEND, version.descriptor());
    commit.proposal.logChange = change;
    return commit.named(operation).basedOn(version, KeyRanges.NONE);
  }

  /** Sets the regions. Otherwise the table keeps those it has, and a new table has one. */
  public Commit regions(SplitPoints regions) {
    proposal.regions = regions;
    return this;
  }

  /** Adds files that are durable at {@link TableLayout#dataFile}; a family's must not overlap. */
  public Commit add(Collection<NewFile> files) {
    proposal.files.addAll(files);
    return this;
  }

  /**
   * Says that all cells carry this timestamp, which Cairn chose with {@link TableLog#nextStamp}. It
   * is moved on if another write has meanwhile committed the same or a later one. Without this
   * call, timestamps are the user's, and stay as they are.
   */
  public Commit stampedAt(long startStamp) {
    proposal.startStamp = startStamp;
    return this;
  }

  /** Promises that each row has a cell in the first family, so that reads may skip the others. */
  public Commit anchored() {
    proposal.anchored = true;
    return this;
  }

  /** What the history calls this commit, such as {@code merge}. */
  public Commit named(String operation) {
    proposal.name = operation;
    return this;
  }

  /**
   * Makes it a conflict if the table is no longer the one that had this version, or if any of these
   * rows has been written since.
   */
  public Commit basedOn(TableVersion version, KeyRanges keysRead) {
    proposal.premise = new Premise(version, keysRead);
    return this;
  }

  /** Records a stream's progress, and makes it a conflict if the table has that epoch already. */
  public Commit forEpoch(String stream, long epoch) {
    proposal.epochs = Map.of(stream, epoch);
    return this;
  }

  /** Makes it a conflict if a vacuum has taken the job for abandoned. */
  public Commit by(Job job) {
    proposal.job = job;
    return this;
  }

  Proposal proposal() {
    return proposal;
  }
}
