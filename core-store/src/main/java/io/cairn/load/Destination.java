package io.cairn.load;

import io.cairn.cell.ByteString;
import io.cairn.cell.SplitPoints;
import io.cairn.plan.Workers;
import io.cairn.schema.Schema;
import io.cairn.table.Family;
import io.cairn.table.NewFile;
import io.cairn.table.TableDescriptor;
import io.cairn.upkeep.Compacted;
import io.cairn.write.KeySample;
import io.cairn.write.SplitChoice;
import java.io.Closeable;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Consumer;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Where a load's files go: all of them at once, or none. Nothing is touched before {@link #begin},
 * and closing removes whatever was not published.
 */
public abstract sealed class Destination implements Closeable
    permits TableDestination, FolderDestination {

  /** A finished file, and where it is. */
  public record Staged(Path path, NewFile file) implements Serializable {}

  /**
   * All that a load has made.
   *
   * @param stamp the timestamp of every cell, if Cairn chose it
   * @param rejects a folder of rejected records
   */
  public record Delivery(
      TableDescriptor descriptor,
      SplitPoints regions,
      List<Staged> files,
      OptionalLong stamp,
      @Nullable Path rejects) {}

  /**
   * @param version that of the table; zero for a folder
   */
  public record Receipt(long version, @Nullable Path rejects) {}

  final SplitChoice splits;

  Destination(SplitChoice splits) {
    this.splits = splits;
  }

  /** The schema that rows are expected to have, if there is one before the load. */
  abstract @Nullable Schema schema();

  /** See {@link TableDescriptor#properties}. */
  public abstract Map<String, String> properties();

  /** Whether the load may bring another schema. */
  abstract boolean replacesSchema();

  /** See {@link io.cairn.write.TypedWrite#firstFamily}. */
  abstract @Nullable ByteString presenceFamily(Schema schema);

  /** The families with their settings, given those that the load would make by itself. */
  public abstract TableDescriptor describe(@Nullable Schema schema, List<Family> families);

  public abstract SplitPoints regions(@Nullable Schema schema, KeySample sample);

  /** The timestamp for cells that bring none. */
  public abstract long stamp();

  /** Makes a scratch folder from which files can be moved into place. */
  public abstract Scratch begin() throws IOException;

  public abstract Receipt publish(Delivery delivery) throws IOException;

  /** Runs the splits and compactions that the published files have made due; never fails. */
  public Compacted keepUp(Workers workers, Consumer<String> warn) {
    return Compacted.NOTHING;
  }
}
