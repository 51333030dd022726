package io.cairn.hbase;

import io.cairn.cell.ByteString;
import io.cairn.cell.KeyRange;
import io.cairn.cell.SplitPoints;
import io.cairn.error.CairnException;
import io.cairn.error.CorruptFileException;
import io.cairn.error.Names;
import io.cairn.fs.FileSystems;
import io.cairn.fs.PositionedInput;
import io.cairn.hfile.HFileReader;
import io.cairn.hfile.ProtoMessage;
import io.cairn.plan.FilePart;
import io.cairn.plan.HBaseFile;
import io.cairn.plan.Source;
import io.cairn.table.Family;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * Reads an HBase snapshot where it lies. A snapshot is a list of files that stay elsewhere under
 * HBase's root directory; opening it reads that list, and only those files that a merge refers to.
 *
 * <pre>
 * ROOT/.hbase-snapshot/NAME/.snapshotinfo   1 name, 2 table, 5 layout version
 * ROOT/.hbase-snapshot/NAME/data.manifest   1 table schema {3 families}, 2 regions
 * region = 2 region info, 3 families {1 name, 2 files {1 name, 2 reference, 3 size}}
 * </pre>
 */
public final class Snapshot {
  static final String SNAPSHOTS = ".hbase-snapshot";
  private static final String UNFINISHED = ".tmp";
  private static final String DESCRIPTION = ".snapshotinfo";
  private static final String MANIFEST = "data.manifest";
  private static final String FAILURE_MARK = "_CORRUPTED";
  private static final int LAYOUT_VERSION = 2;
  private static final int LARGEST_MANIFEST = 1 << 30;

  private final FileSystem fs;
  private final Path folder;
  private final String description;
  private final Path root;
  private final String manifestName;

  private Snapshot(FileSystem fs, Path folder) {
    this.fs = fs;
    this.folder = folder;
    this.description = "snapshot " + FileSystems.display(folder);
    this.manifestName = FileSystems.display(new Path(folder, MANIFEST));
    if (liesIn(folder, UNFINISHED)) {
      throw new CairnException(description + " is unfinished: HBase has not published it");
    }
    if (!liesIn(folder, SNAPSHOTS)) {
      throw new CairnException(
          "%s must lie in ROOT/%s, for its files are found under HBase's ROOT"
              .formatted(description, SNAPSHOTS));
    }
    this.root = folder.getParent().getParent();
  }

  private static boolean liesIn(Path folder, String parentName) {
    return !folder.isRoot() && folder.getParent().getName().equals(parentName);
  }

  /** Whether a folder is meant as a snapshot, be it one that can be read or not. */
  public static boolean isAt(FileSystem fs, Path folder) throws IOException {
    return fs.getFileStatus(folder).isDirectory()
        && (folder.getName().equals(SNAPSHOTS)
            || liesIn(folder, SNAPSHOTS)
            || fs.exists(new Path(folder, DESCRIPTION)));
  }

  /** Opens the snapshot that a qualified path names. */
  public static Source open(FileSystem fs, Path folder) throws IOException {
    if (folder.getName().equals(SNAPSHOTS)) {
      throw new CairnException(
          FileSystems.display(folder) + " holds all the snapshots: name one of the folders in it");
    }
    return new Snapshot(fs, folder).read();
  }

  private Source read() throws IOException {
    if (fs.exists(new Path(folder, FAILURE_MARK))) {
      throw new CairnException(description + " is marked as corrupted by HBase");
    }
    ProtoMessage info = readMessage(DESCRIPTION);
    long version = info.number(5, 0);
    if (version != LAYOUT_VERSION) {
      throw new CairnException(
          "%s is a v%d snapshot, and Cairn reads only v2; take it again with HBase 1.0 or later"
              .formatted(description, Math.max(1, version)));
    }
    ProtoMessage manifest = readMessage(MANIFEST).requireShape("bB");
    List<Family> families =
        manifest.message(1).requireShape("bBBB").messages(3).stream()
            .map(family -> FamilySchema.read(family, manifestName, description))
            .toList();
    if (families.isEmpty()) {
      throw new CorruptFileException(manifestName, "it lists no family");
    }
    List<Region> regions = new ArrayList<>();
    List<HBaseFile> files = new ArrayList<>();
    for (ProtoMessage entry : manifest.messages(2)) {
      Region region = Region.read(entry.requireShape("nbB").message(2), manifestName);
      if (region.servesRows()) {
        regions.add(region);
        addFiles(region, entry.messages(3), families, files);
      }
    }
    SplitPoints splitPoints = tile(regions);
    return Source.ofHBase(
        description,
        root,
        families,
        splitPoints,
        files,
        MobValues.opener(root, regions.get(0).table()));
  }

  private ProtoMessage readMessage(String name) throws IOException {
    Path path = new Path(folder, name);
    if (!fs.exists(path)) {
      throw new CairnException(description + " is unfinished or incomplete: it has no " + name);
    }
    try (PositionedInput file = PositionedInput.open(fs, path)) {
      return ProtoMessage.parse(readAll(file), file.name());
    }
  }

  private static byte[] readAll(PositionedInput file) throws IOException {
    if (file.length() > LARGEST_MANIFEST) {
      throw new CorruptFileException(file.name(), "it is far too large");
    }
    byte[] bytes = new byte[(int) file.length()];
    file.readFully(0, bytes, 0, bytes.length);
    return bytes;
  }

  /** Checks that each row belongs to exactly one region. */
  private SplitPoints tile(List<Region> regions) {
    List<KeyRange> ranges =
        regions.stream().map(Region::range).sorted(Comparator.comparing(KeyRange::start)).toList();
    ByteString covered = ByteString.EMPTY;
    for (int i = 0; i < ranges.size(); i++) {
      KeyRange range = ranges.get(i);
      if (i > 0 && !ranges.get(i - 1).endsBefore(range.start())) {
        throw new CorruptFileException(
            manifestName, "its regions " + ranges.get(i - 1) + " and " + range + " overlap");
      }
      if (!range.start().equals(covered)) {
        throw hole(new KeyRange(covered, range.start()));
      }
      covered = range.stop();
    }
    if (ranges.isEmpty() || !covered.isEmpty()) {
      throw hole(new KeyRange(covered, ByteString.EMPTY));
    }
    return SplitPoints.of(ranges.stream().map(KeyRange::start).toList());
  }

  private CorruptFileException hole(KeyRange rows) {
    return new CorruptFileException(
        manifestName, "there is a hole between its regions: none holds the rows " + rows);
  }

  private void addFiles(
      Region region, List<ProtoMessage> stores, List<Family> families, List<HBaseFile> files)
      throws IOException {
    String directory = region.encodedName();
    for (ProtoMessage store : stores) {
      String family = store.requireShape("bB").bytes(1).toUtf8();
      if (families.stream().noneMatch(known -> known.name().equals(family))) {
        throw new CorruptFileException(
            manifestName, "it lists files of the unknown family " + Names.quote(family));
      }
      for (ProtoMessage entry : store.messages(2)) {
        StoreFile listed =
            new StoreFile(
                region.table(), directory, family, entry.requireShape("bbn").bytes(1).toUtf8());
        files.add(locate(listed, entry, region.range()));
      }
    }
  }

  private HBaseFile locate(StoreFile listed, ProtoMessage entry, KeyRange region)
      throws IOException {
    StoreFile.Target target = listed.resolve(manifestName);
    List<Path> locations = target.file().locations(root);
    long length = entry.number(3, 0);
    if (length <= 0) {
      try (PositionedInput file = PositionedInput.open(fs, locations)) {
        length = file.length();
      }
    }
    if (!target.isReference()) {
      return new HBaseFile(
          listed.family(), listed.name(), locations, length, region, FilePart.WHOLE);
    }
    Reference reference = reference(listed, entry);
    KeyRange range = region.intersect(reference.half());
    boolean fits = reference.fits(region);
    if (fits && !range.equals(region)) {
      // A merge cuts each file at the start of its old region, and so leaves out none of its rows.
      try (HFileReader file = HFileReader.open(PositionedInput.open(fs, locations))) {
        fits = file.cellCount() == 0 || range.contains(file.firstRow().view());
      } catch (CairnException | FileNotFoundException e) {
        // The reads of this region will meet that again, and those of the others need not fail.
        range = region;
      }
    }
    if (!fits) {
      throw new CorruptFileException(
          manifestName,
          "the reference %s does not fit its region %s".formatted(listed.name(), region));
    }
    FilePart part = reference.top() ? FilePart.TOP : FilePart.BOTTOM;
    return new HBaseFile(listed.family(), listed.name(), locations, length, range, part);
  }

  private Reference reference(StoreFile listed, ProtoMessage entry) throws IOException {
    if (entry.has(2)) {
      return Reference.read(entry.message(2), manifestName);
    }
    try (PositionedInput file = PositionedInput.open(fs, listed.locations(root))) {
      return Reference.parse(readAll(file), file.name());
    }
  }
}
