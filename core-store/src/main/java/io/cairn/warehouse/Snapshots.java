package io.cairn.warehouse;

import io.cairn.error.CairnException;
import io.cairn.error.Names;
import io.cairn.error.UsageException;
import io.cairn.fs.DurableFiles;
import io.cairn.fs.FileSystems;
import io.cairn.fs.StagedDirectory;
import io.cairn.replica.TableCopy;
import io.cairn.table.TableLog;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * The snapshots of a warehouse. Each is a disabled table of its own in {@code
 * _cairn-snapshots/NAME}, so it outlives whatever happens to its table. On a local disk the two
 * share their files; elsewhere it is a copy.
 */
public record Snapshots(Warehouse warehouse) {
  private static final Pattern NAME = Pattern.compile("[\\p{L}\\p{N}_][\\p{L}\\p{N}_.-]{0,199}");

  public record Entry(String name, QualifiedName table, Instant time) {}

  public void take(QualifiedName table, String name) throws IOException {
    if (!NAME.matcher(name).matches()) {
      throw new UsageException(
          Names.quote(name)
              + " cannot name a snapshot: use up to 200 letters, digits, '_', '.' or '-'");
    } else if (find(name).isPresent()) {
      throw new CairnException("the snapshot " + Names.quote(name) + " exists already");
    }
    TableLog original = logAt(warehouse.place(table));
    List<String> lines = new ArrayList<>(table.namespace());
    lines.add(table.isPath() ? original.layout().root().toString() : table.name());
    try (StagedDirectory staged = StagedDirectory.create(fs(), folderOf(name), false)) {
      TableLog copy = logAt(staged.path());
      new TableCopy(original).freezeInto(copy);
      try (OutputStream out = DurableFiles.create(fs(), labelOf(copy))) {
        out.write(String.join("\n", lines).getBytes(StandardCharsets.UTF_8));
      }
      staged.publish();
    }
  }

  public Optional<Entry> find(String name) throws IOException {
    if (!NAME.matcher(name).matches() || !fs().exists(labelOf(logAt(folderOf(name))))) {
      return Optional.empty();
    }
    Path label = labelOf(logAt(folderOf(name)));
    String table;
    try (InputStream in = fs().open(label)) {
      table = new String(in.readAllBytes(), StandardCharsets.UTF_8);
    }
    return Optional.of(
        new Entry(
            name,
            QualifiedName.of(List.of(table.split("\n", -1))),
            Instant.ofEpochMilli(fs().getFileStatus(label).getModificationTime())));
  }

  public List<Entry> list() throws IOException {
    List<Entry> entries = new ArrayList<>();
    for (FileStatus folder : FileSystems.list(fs(), root())) {
      find(folder.getPath().getName()).ifPresent(entries::add);
    }
    entries.sort(Comparator.comparing(Entry::name));
    return entries;
  }

  public void delete(Entry snapshot) throws IOException {
    logAt(folderOf(snapshot.name())).drop();
  }

  /** Makes a table that must not exist. */
  public void cloneTo(Entry snapshot, QualifiedName table) throws IOException {
    TableLog target = logAt(warehouse.place(table));
    try (StagedDirectory staged =
        StagedDirectory.create(target.fs(), target.layout().root(), false)) {
      copyOf(snapshot).cloneInto(logAt(staged.path()), false);
      staged.publish();
    }
  }

  /**
   * Puts the snapshot's table back as it was: as a new version of it, or if it has been dropped, as
   * a clone. That takes the place of any table that has got its name since.
   */
  public void restore(Entry snapshot) throws IOException {
    TableLog table = logAt(warehouse.place(snapshot.table()));
    table.replica().refuseChange();
    TableCopy copy = copyOf(snapshot);
    if (!table.exists()) {
      cloneTo(snapshot, snapshot.table());
    } else if (copy.isPastOf(table)) {
      copy.restoreTo(table);
    } else {
      NamespaceFolder.requireOnlyOwnFiles(table);
      try (StagedDirectory staged = StagedDirectory.beside(table.fs(), table.layout().root())) {
        copy.cloneInto(logAt(staged.path()), table.latest().lineage().disabled());
        staged.publish();
      }
    }
  }

  private TableCopy copyOf(Entry snapshot) throws IOException {
    return new TableCopy(logAt(folderOf(snapshot.name())));
  }

  /** Holds the parts of the table's name, one on each line. */
  private static Path labelOf(TableLog snapshot) {
    return FileSystems.child(snapshot.layout().metadata(), "snapshot-of");
  }

  private Path root() {
    return FileSystems.child(warehouse.root(), "_cairn-snapshots");
  }

  private Path folderOf(String name) {
    return FileSystems.child(root(), name);
  }

  private TableLog logAt(Path folder) throws IOException {
    return TableLog.at(folder, warehouse.conf());
  }

  private FileSystem fs() throws IOException {
    return FileSystems.of(root(), warehouse.conf());
  }
}
