package io.cairn.mr;

import io.cairn.Cairn;
import io.cairn.cell.SplitPoints;
import io.cairn.error.Names;
import io.cairn.error.UsageException;
import io.cairn.hbase.HBaseKeys;
import io.cairn.hbase.LoadTarget;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The flags that describe the HBase table that files are written for. */
@Command(optionListHeading = "HFiles for HBase")
final class HBaseOptions {
  @Option(
      names = "--like",
      paramLabel = "SNAPSHOT",
      description = "Take the regions and family settings from a snapshot of the HBase table.")
  private @Nullable String like;

  @Option(
      names = "--key-encoding",
      paramLabel = "cairn",
      description = "Without a mapping, give HBase keys in Cairn's own encoding.")
  private @Nullable String keyEncoding;

  @Option(
      names = "--delete-markers",
      description =
          "Make NULLs, and the deletes of an export's source, clear older cells in HBase.")
  private boolean deleteMarkers;

  boolean isGiven() {
    return like != null || keyEncoding != null || deleteMarkers;
  }

  boolean writesDeleteMarkers() {
    return deleteMarkers;
  }

  boolean allowsCairnKeys() {
    return HBaseKeys.allowsCairnKeys(keyEncoding);
  }

  /** The table of {@code --like}; without that flag, one with no known families and one region. */
  LoadTarget target(Configuration conf) throws IOException {
    if (like != null && !like.contains("/") && Cairn.findSource(like, conf).isEmpty()) {
      throw new UsageException(
          "--like takes a snapshot's folder, such as "
              + Names.quote("hdfs:///hbase/.hbase-snapshot/" + like));
    }
    return like == null
        ? LoadTarget.of(SplitPoints.NONE)
        : LoadTarget.like(Cairn.source(like, conf));
  }
}
