package io.cairn.parquet;

import io.cairn.cell.Digest;
import io.cairn.hfile.Compression;
import io.cairn.plan.ScanSplit;
import java.io.IOException;
import java.io.Serializable;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * How the files of one export are made, which is the same for all of its jobs.
 *
 * @param table see {@link Footer#table}
 * @param statesOrigin whether the footers tell where their rows come from
 * @param tracksExpiry whether to learn when a cell next expires, which may take a second read
 */
record Recipe(
    Shape shape,
    Compression compression,
    long fileBytes,
    long maxBadRecords,
    @Nullable String table,
    boolean statesOrigin,
    boolean tracksExpiry)
    implements Serializable {

  /** Differs if the file for the keys of a split would, except by expiry. */
  String digest(ScanSplit split, Configuration conf) throws IOException {
    Digest digest = new Digest().addText(compression).add(fileBytes).addText(table);
    shape.addTo(digest);
    split.addTo(digest, conf);
    return digest.finish();
  }
}
