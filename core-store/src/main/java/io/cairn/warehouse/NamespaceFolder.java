package io.cairn.warehouse;

import io.cairn.error.CairnException;
import io.cairn.error.CorruptFileException;
import io.cairn.fs.FileSystems;
import io.cairn.table.TableLog;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** What the folder of one namespace holds: a file of its properties, tables and namespaces. */
public record NamespaceFolder(Path path, Configuration conf) {
  private static final String PROPERTIES = "_cairn-namespace";

  public Map<String, String> properties() throws IOException {
    Properties stored = new Properties();
    if (fs().exists(propertiesFile())) {
      try (InputStream in = fs().open(propertiesFile())) {
        stored.load(in);
      } catch (IllegalArgumentException e) {
        throw new CorruptFileException(
            FileSystems.display(propertiesFile()), "it has a malformed escape", e);
      }
    }
    Map<String, String> properties = new TreeMap<>();
    stored.stringPropertyNames().forEach(name -> properties.put(name, stored.getProperty(name)));
    return properties;
  }

  public void setProperties(Map<String, String> properties) throws IOException {
    Properties stored = new Properties();
    stored.putAll(properties);
    try (OutputStream out = fs().create(propertiesFile(), true)) {
      stored.store(out, null);
    }
  }

  /** Whether it holds nothing but its properties. */
  public boolean isEmpty() throws IOException {
    return entries().isEmpty();
  }

  List<FileStatus> entries() throws IOException {
    return Stream.of(FileSystems.list(fs(), path))
        .filter(entry -> !entry.getPath().getName().equals(PROPERTIES))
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
        fs().delete(folder.propertiesFile(), false);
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
        // A link that leads out would have others' tables dropped, and one that leads back never
        // end.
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

  private Path propertiesFile() {
    return FileSystems.child(path, PROPERTIES);
  }

  private FileSystem fs() throws IOException {
    return FileSystems.of(path, conf);
  }
}
