package io.cairn.fs;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.cairn.error.CairnException;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Predicate;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Changes some files of a folder so that a reader finds all of the changes or none. For the moment
 * that they take, the folder is renamed to a hidden name, and so is absent. If the process dies
 * then, the next update finds it there, with any number of the changes made.
 *
 * <p>An object store cannot hide a folder at once. There a reader may miss some files, but never
 * finds one together with what replaces it.
 */
public final class FolderUpdate {
  private record Move(Path from, Path to) {}

  private final FileSystem fs;
  private final Path target;
  private final Path found;
  private final Map<String, FileStatus> entries;

  private FolderUpdate(FileSystem fs, Path target, Path found) throws IOException {
    if (!fs.getFileStatus(found).isDirectory()) {
      throw new CairnException(FileSystems.display(found) + " is not a folder");
    }
    this.fs = fs;
    this.target = target;
    this.found = found;
    this.entries = list(found);
  }

  /** Empty if there is no folder to update: neither at the target, nor hidden beside it. */
  public static Optional<FolderUpdate> find(FileSystem fs, Path folder) throws IOException {
    Path target = fs.makeQualified(folder);
    if (fs.exists(target)) {
      return Optional.of(new FolderUpdate(fs, target, target));
    }
    if (!fs.exists(target.getParent())) {
      return Optional.empty();
    }
    for (FileStatus sibling : fs.listStatus(target.getParent())) {
      if (sibling.getPath().getName().startsWith(hiddenPrefix(target))) {
        return Optional.of(new FolderUpdate(fs, target, sibling.getPath()));
      }
    }
    return Optional.empty();
  }

  private static String hiddenPrefix(Path target) {
    return ".cairn-updating-" + UUID.nameUUIDFromBytes(target.getName().getBytes(UTF_8)) + "-";
  }

  /** What the folder held when it was found. */
  public List<FileStatus> entries() {
    return List.copyOf(entries.values());
  }

  private Map<String, FileStatus> list(Path folder) throws IOException {
    Map<String, FileStatus> byName = new TreeMap<>();
    for (FileStatus entry : fs.listStatus(folder)) {
      byName.put(entry.getPath().getName(), entry);
    }
    return byName;
  }

  /**
   * Makes the changes, or if that fails, takes them back.
   *
   * @param added files to move in, by their new names
   * @param kept the present names of the files that stay, by their new names
   * @param replaced picks the names of the files that go unless they are kept
   * @param bin a folder to move those into
   */
  public void apply(
      Map<String, Path> added, Map<String, String> kept, Predicate<String> replaced, Path bin)
      throws IOException {
    List<Move> inPlace = moves(found, added, kept, replaced, bin);
    if (found.equals(target) && (inPlace.isEmpty() || FileSystems.isObjectStore(fs))) {
      Collections.reverse(inPlace);
      for (Move move : inPlace) {
        Renames.claim(fs, move.from(), move.to());
      }
      return;
    }
    Path hidden = FileSystems.child(target.getParent(), hiddenPrefix(target) + UUID.randomUUID());
    Deque<Move> made = new ArrayDeque<>();
    try {
      make(new Move(found, hidden), made);
      DurableFiles.syncDirectory(fs, target.getParent());
      for (Move move : moves(hidden, added, kept, replaced, bin)) {
        make(move, made);
      }
      DurableFiles.syncDirectory(fs, hidden);
      Renames.claim(fs, hidden, target);
    } catch (IOException | RuntimeException failure) {
      try {
        // The last move may have been made in spite of its error. If it was the one that shows the
        // folder, the update is whole, and stays.
        for (Move move : fs.exists(hidden) ? made : List.<Move>of()) {
          if (!move.equals(made.peek()) || Renames.hasMoved(fs, move.from(), move.to())) {
            Renames.claim(fs, move.to(), move.from());
          }
        }
      } catch (IOException e) {
        failure.addSuppressed(e);
      }
      throw failure;
    }
    DurableFiles.syncDirectory(fs, target.getParent());
  }

  /** Files come in first and go last, so that a listing which is under way misses none. */
  private List<Move> moves(
      Path folder,
      Map<String, Path> added,
      Map<String, String> kept,
      Predicate<String> replaced,
      Path bin)
      throws IOException {
    Map<String, FileStatus> others = list(folder);
    List<Move> moves = new ArrayList<>();
    added.forEach((name, file) -> moves.add(new Move(file, FileSystems.child(folder, name))));
    kept.forEach(
        (name, present) -> {
          if (!isSame(others.remove(present), entries.get(present))) {
            throw new CairnException(
                FileSystems.display(target) + " was changed by someone else meanwhile; try again");
          }
          if (!name.equals(present)) {
            moves.add(
                new Move(FileSystems.child(folder, present), FileSystems.child(folder, name)));
          }
        });
    for (String name : others.keySet()) {
      if (replaced.test(name)) {
        moves.add(new Move(FileSystems.child(folder, name), FileSystems.child(bin, name)));
      }
    }
    return moves;
  }

  private static boolean isSame(@Nullable FileStatus now, @Nullable FileStatus before) {
    return now != null
        && before != null
        && now.getLen() == before.getLen()
        && now.getModificationTime() == before.getModificationTime();
  }

  private void make(Move move, Deque<Move> made) throws IOException {
    made.push(move);
    Renames.claim(fs, move.from(), move.to());
  }
}
