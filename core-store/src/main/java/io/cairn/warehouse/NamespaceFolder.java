package io.cairn.warehouse;

import io.cairn.error.CairnException;
import io.cairn.error.CorruptFileException;
import io.cairn.fs.AtomicFiles;
import io.cairn.fs.FileIds;
import io.cairn.fs.FileSystems;
import io.cairn.table.TableLog;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * What the folder of one namespace holds: its properties, tables and namespaces. Each change of the
 * properties creates the next numbered file, as a commit does, so none is lost or seen in part.
 */
public record NamespaceFolder(Path path, Configuration conf) {
  private static final String REVISIONS = "_cairn-properties";

  /** Revision 0, which is read if it is there, but never written. */
  private static final String FIRST_REVISION = "_cairn-namespace";

  public Map<String, String> properties() throws IOException {
    return read(newestRevision());
  }

  /** The change is made again, to the newer properties, whenever a rival is quicker. */
  public void changeProperties(Consumer<Map<String, String>> change) throws IOException {
    while (true) {
      long revision = newestRevision();
      Map<String, String> before = read(revision);
      Map<String, String> after = new TreeMap<>(before);
      change.accept(after);
      if (after.equals(before) || create(revision + 1, after)) {
        return;
      }
    }
  }

  private long newestRevision() throws IOException {
    return Stream.of(FileSystems.list(fs(), revisions()))
        .map(file -> file.getPath().getName())
        .filter(name -> name.matches("[0-9]{1,18}"))
        .mapToLong(Long::parseLong)
        .max()
        .orElse(0);
  }

  private Map<String, String> read(long revision) throws IOException {
    Properties stored = new Properties();
    Path file = fileOf(revision);
    if (fs().exists(file)) {
      try (InputStream in = fs().open(file)) {
        stored.load(in);
      } catch (IllegalArgumentException e) {
        throw new CorruptFileException(FileSystems.display(file), "it has a malformed escape", e);
      }
    }
    Map<String, String> properties = new TreeMap<>();
    stored.stringPropertyNames().forEach(name -> properties.put(name, stored.getProperty(name)));
    return properties;
  }

  private boolean create(long revision, Map<String, String> properties) throws IOException {
    Properties stored = new Properties();
    stored.putAll(properties);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    // The comment tells this file from a rival's.
    stored.store(bytes, FileIds.next());
    return AtomicFiles.createIfAbsent(fs(), fileOf(revision), bytes.toByteArray());
  }

  /** Whether it holds nothing but its properties. */
  public boolean isEmpty() throws IOException {
    return entries().isEmpty();
  }

  List<FileStatus> entries() throws IOException {
    return Stream.of(FileSystems.list(fs(), path))
        .filter(entry -> !Set.of(REVISIONS, FIRST_REVISION).contains(entry.getPath().getName()))
        .toList();
  }

  /** Drops it with all its tables, unless it holds anything that is not Cairn's. */
  public void drop() throws IOException {
    List<NamespaceFolder> folders = new ArrayList<>();
    collect(folders);
    for (NamespaceFolder folder : folders) {
      TableLog table = TableLog.at(folder.path, conf);
      if (table.isMarked()) {
        table.drop();
      } else {
        fs().delete(folder.fileOf(0), false);
        fs().delete(folder.revisions(), true);
        fs().delete(folder.path, false);
      }
    }
  }

  /** Lists the folders of tables and of namespaces, each after what it holds. */
  private void collect(List<NamespaceFolder> folders) throws IOException {
    TableLog table = TableLog.at(path, conf);
    if (table.isMarked()) {
      table.replica().refuseChange();
      requireOnlyOwnFiles(table);
    } else {
      for (FileStatus entry : entries()) {
        // A link could lead to others' tables, or round in a circle.
        if (!entry.isDirectory() || FileSystems.isLink(fs(), entry.getPath())) {
          throw inTheWay(entry.getPath());
        }
        new NamespaceFolder(entry.getPath(), conf).collect(folders);
      }
    }
    folders.add(this);
  }

  static void requireOnlyOwnFiles(TableLog table) throws IOException {
    Optional<Path> foreign = table.findForeignFile();
    if (foreign.isPresent()) {
      throw inTheWay(foreign.get());
    }
  }

  private static CairnException inTheWay(Path file) {
    return new CairnException(
        "nothing was dropped, because %s is no part of a table"
            .formatted(FileSystems.display(file)));
  }

  private Path revisions() {
    return FileSystems.child(path, REVISIONS);
  }

  private Path fileOf(long revision) {
    return revision == 0
        ? FileSystems.child(path, FIRST_REVISION)
        : FileSystems.child(revisions(), Long.toString(revision));
  }

  private FileSystem fs() throws IOException {
    return FileSystems.of(path, conf);
  }
}
