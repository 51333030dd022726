package io.cairn.warehouse;

import static java.util.Objects.requireNonNullElse;

import io.cairn.Cairn;
import io.cairn.error.CairnException;
import io.cairn.error.Names;
import io.cairn.error.UsageException;
import io.cairn.fs.DurableFiles;
import io.cairn.fs.FileSystems;
import io.cairn.fs.Renames;
import io.cairn.table.TableLog;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * The folders that Spark's catalog and the shell know by name. Each namespace and each table is
 * one, and no name leads out of the root.
 */
public final class Warehouse {

  private static final Pattern BAD_NAME =
      Pattern.compile("(?is)|\\..*|_cairn.*|.*[/\\\\\\p{Cntrl}].*");

  private static final Pattern PLAINLY_A_PATH =
      Pattern.compile("(?s)(?!.*/\\.\\.(/|$))(\\.|[A-Za-z][A-Za-z0-9+.-]*:)?/.*");

  private final Path root;
  private final boolean hasRoot;
  private final Configuration conf;

  /** Without a root, names are those of the working directory, and may be any path. */
  public Warehouse(@Nullable String root, Configuration conf) throws IOException {
    this.root = FileSystems.qualify(requireNonNullElse(root, "."), conf);
    this.hasRoot = root != null;
    this.conf = conf;
  }

  Path root() {
    return root;
  }

  public Configuration conf() {
    return conf;
  }

  /** Where a table is or would be; nowhere if it could not have that name. */
  public Optional<Path> find(QualifiedName table) throws IOException {
    if (table.isPath()) {
      if (hasRoot && !PLAINLY_A_PATH.matcher(table.name()).matches()) {
        throw new UsageException(
            Names.quote(table.name())
                + " is not a name in the warehouse; a path begins with /, ./ or a scheme, and has no ..");
      }
      return Optional.of(FileSystems.qualify(table.name(), conf));
    }
    return findNamespace(table.namespace())
        .filter(unused -> isName(table.name()))
        .map(folder -> FileSystems.child(folder, table.name()));
  }

  /** The same for a namespace, which can neither be a table nor lie in one. */
  private Optional<Path> findNamespace(List<String> namespace) throws IOException {
    Path folder = root;
    for (String level : namespace) {
      if (!isName(level)) {
        return Optional.empty();
      }
      folder = FileSystems.child(folder, level);
      if (TableLog.at(folder, conf).isMarked()) {
        return Optional.empty();
      }
    }
    return Optional.of(folder);
  }

  private static boolean isName(String name) {
    return !BAD_NAME.matcher(name).matches();
  }

  /** Where a new table goes. */
  public Path place(QualifiedName table) throws IOException {
    return find(table).orElseThrow(() -> badName(table.toString()));
  }

  private static UsageException badName(String name) {
    return new UsageException(
        "cannot use the name %s: its parts are folders outside any table, with no slash in them and"
                .formatted(Names.quote(name))
            + " no dot or _cairn in front");
  }

  /** The folder of a table, a snapshot or HFiles, if one has this name. */
  public Optional<Path> source(QualifiedName table) throws IOException {
    Optional<Path> folder = find(table);
    return folder.isPresent() && Cairn.isSource(folder.get(), conf) ? folder : Optional.empty();
  }

  /** The table that has this name, if one has. */
  public Optional<TableLog> table(QualifiedName table) throws IOException {
    Optional<Path> folder = find(table);
    TableLog log = folder.isEmpty() ? null : TableLog.at(folder.get(), conf);
    return log != null && log.exists() ? Optional.of(log) : Optional.empty();
  }

  public void rename(Path from, Path to) throws IOException {
    TableLog.at(from, conf).replica().refuseChange();
    if (FileSystems.isObjectStore(FileSystems.of(from, conf))) {
      throw new CairnException(
          "cannot rename %s: an object store would move its files one by one"
              .formatted(FileSystems.display(from)));
    }
    if (fs().exists(to)) {
      throw new CairnException(FileSystems.display(to) + " already exists");
    }
    DurableFiles.createDirectories(fs(), to.getParent());
    Renames.move(fs(), from, to);
    DurableFiles.syncDirectory(fs(), to.getParent());
  }

  /** The folder of a namespace, if there is one. The root need not have been made yet. */
  public Optional<Path> namespace(List<String> name) throws IOException {
    Optional<Path> folder = findNamespace(name);
    boolean found =
        name.isEmpty()
            || (folder.isPresent()
                && fs().exists(folder.get())
                && fs().getFileStatus(folder.get()).isDirectory());
    return found ? folder : Optional.empty();
  }

  public void createNamespace(List<String> name, Map<String, String> properties)
      throws IOException {
    Path folder = findNamespace(name).orElseThrow(() -> badName(String.join(".", name)));
    DurableFiles.createDirectories(fs(), folder);
    contentsOf(folder).changeProperties(stored -> stored.putAll(properties));
  }

  /** What a {@link #namespace} holds. */
  public NamespaceFolder contentsOf(Path namespace) {
    return new NamespaceFolder(namespace, conf);
  }

  public List<String> tablesIn(Path namespace) throws IOException {
    List<String> tables = new ArrayList<>();
    for (Path folder : foldersIn(namespace)) {
      if (TableLog.at(folder, conf).exists()) {
        tables.add(folder.getName());
      }
    }
    return tables;
  }

  public List<String> namespacesIn(Path namespace) throws IOException {
    List<String> namespaces = new ArrayList<>();
    for (Path folder : foldersIn(namespace)) {
      if (!TableLog.at(folder, conf).isMarked() && !Cairn.isSource(folder, conf)) {
        namespaces.add(folder.getName());
      }
    }
    return namespaces;
  }

  /** All namespaces, each before those in it. The first is the warehouse itself. */
  public List<List<String>> namespaces() throws IOException {
    List<List<String>> all = new ArrayList<>();
    addNamespaces(List.of(), root, all);
    return all;
  }

  private void addNamespaces(List<String> name, Path folder, List<List<String>> all)
      throws IOException {
    all.add(name);
    for (String inner : namespacesIn(folder)) {
      Path child = FileSystems.child(folder, inner);
      if (!leadsBack(child)) {
        addNamespaces(Stream.concat(name.stream(), Stream.of(inner)).toList(), child, all);
      }
    }
  }

  /** Whether a folder is a link to one that its path has passed, and so would never end. */
  private boolean leadsBack(Path folder) throws IOException {
    for (Path above = folder; above.depth() > root.depth(); ) {
      above = above.getParent();
      if (FileSystems.contains(folder, above, conf)) {
        return true;
      }
    }
    return false;
  }

  private List<Path> foldersIn(Path folder) throws IOException {
    return contentsOf(folder).entries().stream()
        .filter(entry -> entry.isDirectory() && isName(entry.getPath().getName()))
        .map(FileStatus::getPath)
        .sorted()
        .toList();
  }

  private FileSystem fs() throws IOException {
    return FileSystems.of(root, conf);
  }
}
