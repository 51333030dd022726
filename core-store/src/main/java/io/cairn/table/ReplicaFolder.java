package io.cairn.table;

import io.cairn.error.CairnException;
import io.cairn.error.CorruptFileException;
import io.cairn.error.Names;
import io.cairn.fs.AtomicFiles;
import io.cairn.fs.DurableFiles;
import io.cairn.fs.FileSystems;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * What makes a table a replica. Its version files are copies of its source's, and the newest of the
 * numbered {@link ReplicaState states} in this folder says how far they and the log count. So one
 * new file moves version and log together. The file {@code promoted} ends all that for good.
 */
public final class ReplicaFolder {
  private final FileSystem fs;
  private final TableLayout layout;
  private final VersionFiles files;
  private volatile @Nullable TableVersion known;

  ReplicaFolder(FileSystem fs, TableLayout layout) {
    this.fs = fs;
    this.layout = layout;
    this.files = new VersionFiles(fs, layout);
  }

  public Path path() {
    return FileSystems.child(layout.metadata(), "replica");
  }

  private Path promoted() {
    return FileSystems.child(path(), "promoted");
  }

  private Path fileOf(long serial) {
    return TableLayout.numbered(path(), serial);
  }

  /** Whether the table is a replica, though its first copy may be still to come. */
  public boolean isActive() throws IOException {
    return fs.exists(path()) && !fs.exists(promoted());
  }

  /** The present state of a replica; nothing for any other table. */
  public Optional<ReplicaState> state() throws IOException {
    while (isActive()) {
      long[] serials = files.numbersIn(path());
      if (serials.length == 0) {
        break;
      }
      Path file = fileOf(serials[serials.length - 1]);
      byte[] bytes = files.bytesOf(file);
      if (bytes != null) {
        return Optional.of(
            VersionFile.decode(bytes, FileSystems.display(file), ReplicaState::read));
      }
    }
    return Optional.empty();
  }

  /** The version that the present state shows, with that state's log; null if there is none. */
  @Nullable TableVersion newest() throws IOException {
    while (true) {
      ReplicaState state = state().orElse(null);
      if (state == null || state.version() == 0) {
        return null;
      }
      try {
        return versionOf(state).withLog(state.log());
      } catch (CorruptFileException e) {
        // Files that went while the replica moved on were vacuumed, not lost.
        if (state().equals(Optional.of(state))) {
          throw e;
        }
      }
    }
  }

  private TableVersion versionOf(ReplicaState state) throws IOException {
    TableVersion version = known;
    if (version == null || !version.commit().id().equals(state.commitId())) {
      version = files.load(files.read(state.version()));
      if (!version.commit().id().equals(state.commitId())) {
        throw new CorruptFileException(
            FileSystems.display(layout.version(state.version())),
            "it is not the one that was copied");
      }
      known = version;
    }
    return version;
  }

  /** Makes a state the present one. All that it leads to must be durable. */
  public void publish(ReplicaState state) throws IOException {
    create(fileOf(state.serial()), VersionFile.encode(state::write));
    // The state before stays, so that a listing which races with this finds one of the two.
    for (long serial : files.numbersIn(path())) {
      if (serial < state.serial() - 1) {
        FileSystems.delete(fs, fileOf(serial));
      }
    }
  }

  /** Adds a copy of one of the source's version files, which counts once a state leads to it. */
  public void add(Backlog.VersionCopy copy) throws IOException {
    if (copy.tagged()) {
      DurableFiles.createDirectories(fs, layout.tagged());
      AtomicFiles.createIfAbsent(fs, layout.taggedVersion(copy.number()), copy.bytes().array());
    } else {
      create(layout.version(copy.number()), copy.bytes().array());
    }
  }

  /** Deletes the version files that an interrupted copy or promotion has left beyond a state. */
  public void discardBeyond(ReplicaState state) throws IOException {
    for (Path folder : List.of(layout.versions(), layout.tagged())) {
      for (long number : files.numbersIn(folder)) {
        if (number > state.version()) {
          FileSystems.delete(fs, TableLayout.numbered(folder, number));
        }
      }
    }
  }

  /** Makes the replica a table like any other, whose next version is {@code next}. */
  public void promote(TableVersion next, ReplicaState state) throws IOException {
    byte[] bytes = VersionFile.encode(Delta.checkpoint(next, state.commitId()));
    create(layout.version(next.number()), bytes);
    create(promoted(), VersionFile.encode(state::write));
  }

  private void create(Path file, byte[] bytes) throws IOException {
    if (!AtomicFiles.createIfAbsent(fs, file, bytes)) {
      throw new CairnException("another process is changing the replica " + layout);
    }
  }

  /** Refuses any change to a replica. */
  public void refuseChange() throws IOException {
    if (isActive()) {
      throw new CairnException(
          ("table %s is a read-only replica%s: write to its source, or promote it with"
                  + " 'cairn replicate --promote'")
              .formatted(
                  layout, state().map(it -> " of " + Names.printable(it.source())).orElse("")));
    }
  }
}
