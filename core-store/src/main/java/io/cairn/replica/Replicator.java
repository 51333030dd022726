package io.cairn.replica;

import io.cairn.error.CairnException;
import io.cairn.error.CorruptFileException;
import io.cairn.error.UsageException;
import io.cairn.fs.DurableFiles;
import io.cairn.fs.FileSystems;
import io.cairn.log.LogState;
import io.cairn.log.Segment;
import io.cairn.table.Backlog;
import io.cairn.table.CommitInfo;
import io.cairn.table.Lineage;
import io.cairn.table.ReplicaFolder;
import io.cairn.table.ReplicaState;
import io.cairn.table.TableLog;
import io.cairn.table.TableVersion;
import io.cairn.upkeep.Vacuum;
import java.io.Closeable;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.function.DoubleConsumer;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a read-only copy of a table, with its history. It writes nothing to the source. Files are
 * copied first, and one new {@link ReplicaState} then makes them count, so the replica goes from
 * one whole state of the source to another, wherever the copying stops. For one thread.
 */
public final class Replicator implements Closeable {
  /**
   * What one {@link #catchUp} has done.
   *
   * @param changed false if the replica had everything
   */
  public record Round(
      ReplicaState state, boolean changed, long files, long fileBytes, long logBytes) {}

  private final TableLog source;
  private final TableLog replica;
  private final ReplicaFolder folder;
  private final Hold hold;
  private ReplicaState state;
  private @Nullable ReplicaState attempted;

  /** The replica's lineage when it was last cleared of all else; null after an unfinished round. */
  private @Nullable Lineage tidy;

  private Replicator(TableLog source, TableLog replica, Hold hold) throws IOException {
    this.source = source;
    this.replica = replica;
    this.folder = replica.replica();
    this.hold = hold;
    this.state =
        folder
            .state()
            .orElse(
                new ReplicaState(
                    0, source.layout().root().toString(), 0, "", LogState.NONE, Instant.EPOCH));
    // A new serial tells a holder that only seemed dead that its time is over.
    publish(state.source(), state.version(), state.commitId(), state.log(), state.asOf());
  }

  /** Takes a replica of the source, or a folder that is absent or empty, until it is closed. */
  public static Replicator open(TableLog source, TableLog replica) throws IOException {
    TableVersion newest = source.latest();
    if (replica.replica().isActive()) {
      Optional<ReplicaState> state = replica.replica().state();
      if (state.isPresent()) {
        checkDescent(source, newest, replica, state.get());
      }
    } else if (replica.exists()) {
      throw new CairnException(
          replica.layout() + " is a table, and no replica: replicate into a new folder");
    }
    if (FileSystems.contains(
        source.layout().root(), replica.layout().root(), source.fs().getConf())) {
      throw new UsageException("a replica must lie outside its source's folder");
    }
    if (!replica.replica().isActive()) {
      replica.claimFolder();
    }
    DurableFiles.createDirectories(replica.fs(), replica.replica().path());
    Hold hold = new Hold(replica);
    try {
      return new Replicator(source, replica, hold);
    } catch (IOException | RuntimeException e) {
      try (hold) {
        throw e;
      }
    }
  }

  /** Brings the replica to the state that the source has now. After a failure, call it again. */
  public Round catchUp() throws IOException {
    return catchUp(done -> {});
  }

  /** The same with a listener, which hears how much of the copying is done, from 0 to 1. */
  public Round catchUp(DoubleConsumer progress) throws IOException {
    FileCopier copier = new FileCopier(source, replica);
    ReplicaState before = state;
    while (true) {
      Lineage seen = source.latest().lineage();
      try {
        copy(Moment.of(source, state.log()), copier, progress);
        boolean changed = state.version() != before.version() || !state.log().equals(before.log());
        return new Round(state, changed, copier.files(), copier.fileBytes(), copier.logBytes());
      } catch (FileNotFoundException | NoSuchFileException | CorruptFileException e) {
        // What a vacuum has taken meanwhile is no longer wanted.
        if (source.latest().lineage().equals(seen)) {
          throw e;
        }
      }
    }
  }

  private void copy(Moment moment, FileCopier copier, DoubleConsumer progress) throws IOException {
    TableVersion newest = moment.version();
    checkHeld();
    checkDescent(source, newest, replica, state);
    Lineage tidyBefore = tidy;
    tidy = null;
    Path drafts = FileSystems.child(folder.path(), "drafts");
    if (tidyBefore == null) {
      folder.discardBeyond(state);
      FileSystems.delete(replica.fs(), drafts);
    }
    if (newest.number() > state.version()) {
      Backlog backlog = new Backlog(source, newest, replica.find().orElse(null));
      copier.copyMissing(backlog.files(), drafts, progress);
      backlog.sendVersions(
          version -> {
            checkHeld();
            folder.add(version);
          });
    }
    for (Segment segment : newest.log().segments()) {
      long held = state.log().endOf(segment);
      if (segment.end() > held || !state.log().has(segment)) {
        checkHeld();
        copier.extend(source.logs().fileOf(segment), held, segment.end());
      }
    }
    checkHeld();
    publish(
        source.layout().root().toString(),
        newest.number(),
        newest.commit().id(),
        newest.log(),
        moment.asOf());
    if (!newest.lineage().equals(tidyBefore)) {
      new Vacuum(replica).sweepReplica();
    }
    tidy = newest.lineage();
  }

  private void publish(String from, long version, String commitId, LogState log, Instant asOf)
      throws IOException {
    ReplicaState next =
        new ReplicaState(
            state.serial() + 1, from, version, commitId, log, asOf.truncatedTo(ChronoUnit.MILLIS));
    attempted = next;
    folder.publish(next);
    state = next;
  }

  /** Also finds out whether a state was published though its publishing failed. */
  private void checkHeld() throws IOException {
    ReplicaState present = folder.state().orElse(null);
    if (present == null || !(present.equals(state) || present.equals(attempted))) {
      throw new CairnException(
          "the replica %s has been promoted, removed or taken over by another process"
              .formatted(replica.layout()));
    }
    state = present;
  }

  /** Refuses a source whose history does not lead through the replica's version. */
  static void checkDescent(
      TableLog source, TableVersion newest, TableLog replica, ReplicaState state)
      throws IOException {
    TableVersion held = replica.find().orElse(null);
    if (held == null || held.commit().equals(newest.commit())) {
      return;
    }
    // A table that was made without an id is known by their place.
    boolean same =
        held.isOfSameTable(newest)
            && (!held.lineage().tableId().isEmpty()
                || state.source().equals(source.layout().root().toString()));
    if (!same) {
      throw new CairnException(
          "%s is a replica of another table than the one now at %s: promote it, or replicate into a new folder"
              .formatted(replica.layout(), source.layout()));
    }
    if (held.number() >= newest.number() || hadAnother(source, held.commit())) {
      throw new CairnException(
          "%s has version %s, which %s never had: promote it, or replicate into a new folder"
              .formatted(replica.layout(), held.number(), source.layout()));
    }
  }

  /** A version that vacuum has ended can no longer be compared. */
  private static boolean hadAnother(TableLog source, CommitInfo commit) throws IOException {
    try {
      return !source.version(commit.version()).commit().equals(commit);
    } catch (CairnException e) {
      if (source.latest().lineage().retains(commit.version())) {
        throw e;
      }
      return false;
    }
  }

  /** The state of a replica; any other table is an error. */
  public static ReplicaState stateOf(TableLog replica) throws IOException {
    return replica
        .replica()
        .state()
        .orElseThrow(() -> new CairnException(replica.layout() + " is not a replica"));
  }

  /**
   * Makes a replica a writable table, at the state that is returned. It needs no source, and cannot
   * be undone.
   */
  public static ReplicaState promote(TableLog replica) throws IOException {
    if (stateOf(replica).version() == 0) {
      throw new CairnException("the first copy into " + replica.layout() + " was never finished");
    }
    try (Hold hold = new Hold(replica)) {
      ReplicaState state = stateOf(replica);
      TableVersion last = replica.latest();
      Lineage lineage = last.lineage();
      // The horizon was a time on the source's file system.
      Lineage own =
          new Lineage(lineage.tableId(), lineage.floor(), 0, lineage.tags(), lineage.disabled());
      replica.replica().discardBeyond(state);
      replica
          .replica()
          .promote(
              last.as(last.commit().followedBy("promote", replica.clock().instant()), own)
                  .withLog(last.log().released()),
              state);
      return state;
    }
  }

  @Override
  public void close() throws IOException {
    hold.close();
  }
}
