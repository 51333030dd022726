package io.cairn.plan;

import io.cairn.cell.KeyRanges;
import io.cairn.cell.SplitPoints;
import io.cairn.error.UsageException;
import io.cairn.fs.FileSystems;
import io.cairn.fs.StagedDirectory;
import io.cairn.log.Segment;
import io.cairn.schema.CellAddress;
import io.cairn.schema.Column;
import io.cairn.schema.Schema;
import io.cairn.table.Family;
import io.cairn.table.TableLayout;
import io.cairn.table.TableLog;
import io.cairn.table.TableVersion;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * A fixed state of something that can be read: a version of a table, an HBase snapshot or a folder
 * of HFiles.
 */
public final class Source {

  private final String description;
  private final Path root;
  private final List<Family> families;
  private final SplitPoints regions;
  private final SourceFiles files;
  private final MobOpener mobOpener;
  private final @Nullable TableVersion version;

  Source(
      String description,
      Path root,
      List<Family> families,
      SplitPoints regions,
      List<SourceFile> files,
      MobOpener mobOpener,
      @Nullable TableVersion version) {
    this.version = version;
    this.mobOpener = mobOpener;
    this.regions = regions;
    this.root = root;
    this.description = description;
    this.families = List.copyOf(families);
    this.files = SourceFiles.copyOf(files);
  }

  /** What messages call it, such as {@code table /data/calls}. */
  public String description() {
    return description;
  }

  /** The folder that holds it all: for a snapshot, the HBase root directory. */
  public Path root() {
    return root;
  }

  /** Its families, with their settings. */
  public List<Family> families() {
    return families;
  }

  /** Where its regions begin. */
  public SplitPoints regions() {
    return regions;
  }

  /**
   * @hidden
   */
  public List<SourceFile> files() {
    return files;
  }

  MobOpener mobOpener() {
    return mobOpener;
  }

  /**
   * @hidden
   */
  public @Nullable TableVersion version() {
    return version;
  }

  /**
   * A table with all that has been acknowledged so far, flushed or not.
   *
   * @hidden
   */
  public static Source latest(TableLog table, Configuration conf) throws IOException {
    return table.read(
        latest -> pinned(table.layout(), latest.withLog(table.logs().pin(latest.log())), conf));
  }

  /**
   * The source that gave this {@link #version}, with as much of the log as that had.
   *
   * @hidden
   */
  public static Source pinned(TableLayout table, TableVersion version, Configuration conf)
      throws IOException {
    return of(table, version, LogReplay.files(table, version, conf));
  }

  /**
   * What a version has in its files, and nothing of its log.
   *
   * @hidden
   */
  public static Source of(TableLayout table, TableVersion version) {
    List<Segment> unread =
        version.log().segments().stream().map(it -> it.upTo(it.start())).toList();
    return of(table, version.withLog(version.log().withSegments(unread)), List.of());
  }

  private static Source of(TableLayout table, TableVersion version, List<SourceFile> unflushed) {
    return new Source(
        "table " + table,
        table.root(),
        version.descriptor().families(),
        version.regions(),
        SourceFiles.of(table, version.slices(), unflushed),
        MobOpener.NONE,
        version);
  }

  /**
   * Files that HBase has written or would load.
   *
   * @hidden
   */
  public static Source ofHBase(
      String description,
      Path root,
      List<Family> families,
      SplitPoints regions,
      List<HBaseFile> files,
      MobOpener mobOpener) {
    return new Source(description, root, families, regions, List.copyOf(files), mobOpener, null);
  }

  /**
   * Whether another opening has found the same thing in the same state.
   *
   * @hidden
   */
  public boolean hasSameCells(Source other) {
    if (!description.equals(other.description) || !root.equals(other.root)) {
      return false;
    }
    return (version != null && other.version != null)
        ? version.commit().equals(other.version.commit())
            && version.log().equals(other.version.log())
        : families.equals(other.families) && files.equals(other.files);
  }

  /**
   * Those of the files that may hold any of these rows. It looks at no other slice.
   *
   * @hidden
   */
  public List<SourceFile> filesIn(KeyRanges keys) {
    return files.overlapping(keys);
  }

  /**
   * The files of a table that may hold any of these keys, those that stand for its log too.
   *
   * @hidden
   */
  public List<SliceFile> slices(KeyRanges keys) {
    return files.overlapping(keys).stream().map(SliceFile.class::cast).toList();
  }

  /** The lengths of all its files, added up. */
  public long bytes() {
    return files.bytes();
  }

  /** The schema of a typed table. Anything else is read as cells, or through a mapping. */
  public @Nullable Schema schema() {
    return version == null ? null : version.descriptor().schema();
  }

  /**
   * The cells of a table's former columns, which may still be in its files.
   *
   * @hidden
   */
  public List<CellAddress> droppedCells() {
    return version == null
        ? List.of()
        : version.descriptor().dropped().stream().map(Column::address).toList();
  }

  /** A family by its name; an unknown one is an error that offers the nearest. */
  public Family family(String name) {
    return Family.find(families, name);
  }

  /**
   * Begins an output folder; see {@link #checkOutput}.
   *
   * @hidden
   */
  public StagedDirectory stageOutput(Path folder, Configuration conf, boolean replace)
      throws IOException {
    checkOutput(folder, conf, replace);
    return StagedDirectory.create(FileSystems.of(folder, conf), folder, replace);
  }

  /**
   * Refuses an output that lies inside this source, or that would replace it.
   *
   * @hidden
   */
  public void checkOutput(Path folder, Configuration conf, boolean replace) throws IOException {
    boolean inside = FileSystems.contains(root, folder, conf);
    if (inside || (replace && FileSystems.contains(folder, root, conf))) {
      throw new UsageException(
          "cannot write to %s: it %s %s, which holds what is being read"
              .formatted(
                  FileSystems.display(folder),
                  inside ? "is inside" : "would replace",
                  FileSystems.display(root)));
    }
  }
}
