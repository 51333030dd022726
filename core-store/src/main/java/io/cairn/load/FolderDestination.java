package io.cairn.load;

import io.cairn.cell.ByteString;
import io.cairn.cell.SplitPoints;
import io.cairn.fs.AtomicFiles;
import io.cairn.fs.DurableFiles;
import io.cairn.fs.FileSystems;
import io.cairn.fs.Renames;
import io.cairn.fs.StagedDirectory;
import io.cairn.hbase.HBaseKeys;
import io.cairn.hbase.LoadTarget;
import io.cairn.load.Destination.Delivery;
import io.cairn.load.Destination.Receipt;
import io.cairn.load.Destination.Staged;
import io.cairn.schema.Schema;
import io.cairn.table.Family;
import io.cairn.table.TableDescriptor;
import io.cairn.write.KeySample;
import io.cairn.write.RegionWriter;
import io.cairn.write.SplitChoice;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** A folder for HBase's completebulkload. */
public final class FolderDestination extends Destination {
  private static final String REJECTS = "-rejects";

  private final FileSystem fs;
  private final Path root;
  private final @Nullable Schema mapping;
  private final boolean cairnKeys;
  private final LoadTarget target;
  private final long stamp = System.currentTimeMillis();
  private boolean replace;
  private @Nullable StagedDirectory staged;

  /**
   * Without a mapping the columns are the load's own, and so is their encoding.
   *
   * @param cairnKeys whether the user has chosen Cairn's encoding for a key that is not one string
   * @param splits if given, they stand in for the target's regions
   */
  public FolderDestination(
      Path root,
      @Nullable Schema mapping,
      boolean cairnKeys,
      LoadTarget target,
      SplitChoice splits,
      Configuration conf)
      throws IOException {
    super(splits);
    this.fs = FileSystems.of(root, conf);
    this.root = root;
    this.mapping = mapping;
    this.cairnKeys = cairnKeys;
    this.target = target;
  }

  @Override
  @Nullable Schema schema() {
    return mapping;
  }

  /** Lets the folder take the place of one that holds nothing but files that Cairn has named. */
  public FolderDestination replacing() {
    this.replace = true;
    return this;
  }

  @Override
  public Map<String, String> properties() {
    return Map.of();
  }

  @Override
  boolean replacesSchema() {
    return false;
  }

  @Override
  @Nullable ByteString presenceFamily(Schema schema) {
    return null;
  }

  @Override
  public TableDescriptor describe(@Nullable Schema schema, List<Family> families) {
    if (mapping == null && schema != null && !cairnKeys) {
      HBaseKeys.requirePlain(schema);
    }
    // HBase decides which versions to keep.
    return new TableDescriptor(
        null,
        target.settle(families).stream()
            .map(family -> family.withRetention(family.retention().withVersions(Integer.MAX_VALUE)))
            .toList());
  }

  @Override
  public SplitPoints regions(@Nullable Schema schema, KeySample sample) {
    return target.tableFamilies().isEmpty() || splits.isGiven()
        ? splits.resolve(schema, sample)
        : target.regions();
  }

  @Override
  public long stamp() {
    return stamp;
  }

  @Override
  public Scratch begin() throws IOException {
    staged = StagedDirectory.create(fs, root, replace);
    AtomicFiles.requireSupport(fs, staged.path());
    return scratch();
  }

  private Scratch scratch() {
    return new Scratch(fs, FileSystems.child(Objects.requireNonNull(staged).path(), "_job"));
  }

  @Override
  public Receipt publish(Delivery delivery) throws IOException {
    StagedDirectory folder = Objects.requireNonNull(staged);
    for (Staged file : delivery.files()) {
      Path to = RegionWriter.path(folder.path(), file.file().family(), file.file().name());
      DurableFiles.createDirectories(fs, to.getParent());
      Renames.move(scratch().fs(), file.path(), to);
    }
    Path rejects = null;
    if (delivery.rejects() != null) {
      // Beside the folder, because HBase would take a folder within it for a family.
      rejects = root.suffix(REJECTS + "-" + stamp);
      Renames.move(scratch().fs(), delivery.rejects(), rejects);
    }
    fs.delete(scratch().root(), true);
    folder.publish();
    return new Receipt(0, rejects);
  }

  @Override
  public void close() throws IOException {
    if (staged != null) {
      staged.close();
    }
  }
}
