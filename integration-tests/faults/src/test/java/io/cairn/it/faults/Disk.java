package io.cairn.it.faults;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.ToIntFunction;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.apache.hadoop.fs.ParentNotDirectoryException;
import org.apache.hadoop.fs.PathIsNotEmptyDirectoryException;

/**
 * Files in memory, with the least that HDFS promises. Names are durable at once, and a rename never
 * overwrites. Bytes can be read once they are flushed, and outlive a power cut only once they are
 * synced: closing does not sync. A file that is open is listed as empty, and one that has been
 * deleted can no longer be read.
 */
final class Disk {
  private static final Pattern RANDOM_ID = Pattern.compile("[0-9a-f-]{32,}");

  /** What a listing tells. */
  record Entry(String path, boolean isFolder, long length, long time) {}

  /** A file or a folder, which stays the same under any name. */
  static final class Node {
    private final boolean isFolder;
    private byte[] bytes = {};
    private int written;
    private int flushed;
    private int synced;
    private boolean open;
    private boolean deleted;
    private long time = System.currentTimeMillis();

    private Node(boolean isFolder) {
      this.isFolder = isFolder;
      this.open = !isFolder;
    }
  }

  private final NavigableMap<String, Node> nodes = new TreeMap<>(Map.of("", new Node(true)));

  /** What is left if every process that has a file open dies now. */
  Disk afterKill() {
    return copy(file -> file.flushed);
  }

  Disk afterPowerCut() {
    return copy(file -> file.synced);
  }

  /** The same, if each file keeps some of the bytes that were not synced. */
  Disk afterTornPowerCut(Random random) {
    return copy(file -> random.nextInt(file.synced, file.written + 1));
  }

  synchronized boolean hasUnsyncedBytes() {
    return nodes.values().stream().anyMatch(file -> file.flushed > file.synced);
  }

  /** The path, lengths and state of all that is there, but for what is random in the names. */
  synchronized String shape() {
    List<String> lines = new ArrayList<>();
    nodes.forEach(
        (path, node) ->
            lines.add(
                RANDOM_ID.matcher(path).replaceAll("")
                    + List.of(node.flushed, node.synced, node.open)));
    Collections.sort(lines);
    return String.join("\n", lines);
  }

  private synchronized Disk copy(ToIntFunction<Node> keptBytes) {
    Disk copy = new Disk();
    nodes.forEach(
        (path, node) -> {
          Node kept = new Node(node.isFolder);
          kept.written = kept.flushed = keptBytes.applyAsInt(node);
          kept.synced = node.synced;
          kept.bytes = node.bytes;
          kept.open = node.open;
          kept.time = node.time;
          copy.nodes.put(path, kept);
        });
    return copy;
  }

  private Node find(String path) throws FileNotFoundException {
    Node node = nodes.get(path);
    if (node == null) {
      throw new FileNotFoundException("File does not exist: " + path);
    }
    return node;
  }

  private static String parent(String path) {
    return path.substring(0, path.lastIndexOf('/'));
  }

  private NavigableMap<String, Node> under(String folder) {
    return nodes.subMap(folder + '/', true, folder + (char) ('/' + 1), false);
  }

  private static Entry entry(String path, Node node) {
    return new Entry(path, node.isFolder, node.open ? 0 : node.flushed, node.time);
  }

  synchronized Entry status(String path) throws FileNotFoundException {
    return entry(path, find(path));
  }

  synchronized List<Entry> list(String path) throws FileNotFoundException {
    return find(path).isFolder
        ? all(path).stream().filter(entry -> parent(entry.path()).equals(path)).toList()
        : List.of(status(path));
  }

  /** Everything under a folder, however deep. */
  synchronized List<Entry> all(String folder) {
    List<Entry> entries = new ArrayList<>();
    under(folder).forEach((path, node) -> entries.add(entry(path, node)));
    return entries;
  }

  synchronized void setTime(String path, long time) throws FileNotFoundException {
    find(path).time = time;
  }

  private void touchParent(String path) {
    Objects.requireNonNull(nodes.get(parent(path))).time = System.currentTimeMillis();
  }

  synchronized boolean makeFolders(String path) throws IOException {
    Node known = nodes.get(path);
    if (known == null) {
      makeFolders(parent(path));
      nodes.put(path, new Node(true));
      touchParent(path);
    } else if (!known.isFolder) {
      throw new ParentNotDirectoryException(path + " is not a directory");
    }
    return true;
  }

  synchronized Node create(String path, boolean overwrite) throws IOException {
    Node known = nodes.get(path);
    if (known != null && (known.isFolder || !overwrite)) {
      throw new FileAlreadyExistsException(path + " already exists");
    }
    delete(path, false);
    makeFolders(parent(path));
    Node file = new Node(false);
    nodes.put(path, file);
    touchParent(path);
    return file;
  }

  synchronized boolean delete(String path, boolean recursive) throws IOException {
    if (!nodes.containsKey(path)) {
      return false;
    }
    if (!recursive && !under(path).isEmpty()) {
      throw new PathIsNotEmptyDirectoryException(path);
    }
    under(path).values().forEach(node -> node.deleted = true);
    under(path).clear();
    nodes.remove(path).deleted = true;
    touchParent(path);
    return true;
  }

  /** As in HDFS, a folder as the target takes the source in. */
  synchronized boolean rename(String from, String target) {
    Node known = nodes.get(target);
    String to =
        known != null && known.isFolder ? target + from.substring(from.lastIndexOf('/')) : target;
    Node folder = nodes.get(parent(to));
    if (!nodes.containsKey(from)
        || nodes.containsKey(to)
        || folder == null
        || !folder.isFolder
        || to.startsWith(from + '/')) {
      return false;
    }
    Map<String, Node> moved = new TreeMap<>(under(from));
    under(from).clear();
    moved.put(from, nodes.remove(from));
    moved.forEach((path, node) -> nodes.put(to + path.substring(from.length()), node));
    touchParent(from);
    touchParent(to);
    return true;
  }

  synchronized Node open(String path) throws FileNotFoundException {
    Node file = find(path);
    if (file.isFolder) {
      throw new FileNotFoundException("Path is not a file: " + path);
    }
    return file;
  }

  synchronized int readableLength(Node file) {
    return file.flushed;
  }

  synchronized void read(Node file, int position, byte[] into, int offset, int count)
      throws FileNotFoundException {
    if (file.deleted) {
      throw new FileNotFoundException("the file has been deleted");
    }
    System.arraycopy(file.bytes, position, into, offset, count);
  }

  /** Copies share a file's array, which is safe because only its first writer ever appends. */
  synchronized void write(Node file, byte[] bytes, int offset, int count) throws IOException {
    checkLease(file);
    if (file.written + count > file.bytes.length) {
      file.bytes = Arrays.copyOf(file.bytes, 2 * (file.written + count));
    }
    System.arraycopy(bytes, offset, file.bytes, file.written, count);
    file.written += count;
  }

  synchronized void flush(Node file, boolean sync) throws IOException {
    checkLease(file);
    file.flushed = file.written;
    file.synced = sync ? file.written : file.synced;
  }

  synchronized void close(Node file) throws IOException {
    flush(file, false);
    file.open = false;
    file.time = System.currentTimeMillis();
  }

  /** Closes a file under its writer. As in HDFS, that does not sync it. */
  synchronized void recoverLease(String path) throws FileNotFoundException {
    Node file = find(path);
    file.written = file.flushed;
    file.open = false;
  }

  private static void checkLease(Node file) throws IOException {
    if (!file.open || file.deleted) {
      throw new IOException("no lease on the file");
    }
  }
}
