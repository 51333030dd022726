package io.cairn.table;

import io.cairn.fs.FileSystems;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * Where things are in a table's folder.
 *
 * <pre>
 * _cairn/versions/00000000000000000001.json   one file for each commit
 * _cairn/versions/head/                       marks that name the newest version
 * _cairn/versions/tagged/                     tagged versions that are older than all others
 * _cairn/jobs/ID/                             scratch files of running loads and compactions
 * _cairn/log/32 HEX DIGITS.log, .lease        the embedded writer's log and sign of life
 * _cairn/rejects/ID/                          records that a load has skipped
 * _cairn/mirror/32 HEX DIGITS.parquet, .keys  the columnar copy
 * data/FAMILY/32 HEX DIGITS                   HFiles
 * </pre>
 */
public record TableLayout(Path root) {
  private static final Pattern VERSION_NAME = Pattern.compile("00[0-9]{18}\\.json");

  /** The folder whose presence marks {@link #root} as Cairn's. */
  public Path metadata() {
    return FileSystems.child(root, "_cairn");
  }

  public Path job(String id) {
    return FileSystems.child(jobs(), id);
  }

  public Path jobs() {
    return FileSystems.child(metadata(), "jobs");
  }

  public Path rejects() {
    return FileSystems.child(metadata(), "rejects");
  }

  public Path log() {
    return FileSystems.child(metadata(), "log");
  }

  public Path mirror() {
    return FileSystems.child(metadata(), "mirror");
  }

  public Path mirrorRows(String part) {
    return FileSystems.child(mirror(), part + MirrorPart.ROWS_SUFFIX);
  }

  public Path mirrorKeys(String part) {
    return FileSystems.child(mirror(), part + MirrorPart.KEYS_SUFFIX);
  }

  public Path data() {
    return FileSystems.child(root, "data");
  }

  /** Whether an entry of {@link #data} is a family's folder, and no link to one elsewhere. */
  public boolean isFamilyFolder(FileSystem fs, FileStatus entry) {
    return entry.isDirectory()
        && Family.isValidName(entry.getPath().getName())
        && !FileSystems.isLink(fs, entry.getPath());
  }

  public Path dataFile(String family, String name) {
    return FileSystems.child(FileSystems.child(data(), family), name);
  }

  List<Path> dataFiles(String family, List<String> names) {
    return names.stream().map(name -> dataFile(family, name)).toList();
  }

  public Path versions() {
    return FileSystems.child(metadata(), "versions");
  }

  Path head() {
    return FileSystems.child(versions(), "head");
  }

  public Path tagged() {
    return FileSystems.child(versions(), "tagged");
  }

  Path taggedVersion(long number) {
    return numbered(tagged(), number);
  }

  /** A new name for the versions of a table that is being dropped. */
  Path droppedVersions() {
    return FileSystems.child(metadata(), "dropped-" + UUID.randomUUID());
  }

  Path version(long number) {
    return numbered(versions(), number);
  }

  /** A version or a replica's state, in any folder of such files. */
  static Path numbered(Path folder, long number) {
    return FileSystems.child(folder, String.format(Locale.ROOT, "%020d.json", number));
  }

  static OptionalLong versionNumber(Path file) {
    String name = file.getName();
    return VERSION_NAME.matcher(name).matches()
        ? OptionalLong.of(Long.parseLong(name, 0, name.indexOf('.'), 10))
        : OptionalLong.empty();
  }

  @Override
  public String toString() {
    return FileSystems.display(root);
  }
}
