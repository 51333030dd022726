package io.cairn.it.benchmark;

import io.cairn.Cairn;
import io.cairn.fs.Parallel;
import io.cairn.plan.BatchReader;
import io.cairn.plan.Projection;
import io.cairn.plan.ScanPlan;
import io.cairn.plan.ScanSpec;
import io.cairn.plan.ScanSplit;
import io.cairn.plan.Source;
import io.cairn.schema.ColumnBatch;
import io.cairn.schema.ColumnVector;
import io.cairn.schema.Mappings;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;

/** The number of rows that a load has left, and a hash of every value of each. */
record Contents(long rows, long hash) {
  private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;

  /** The mapping counts only for a source without types. */
  static Contents of(Object path, String mapping) throws IOException {
    Configuration conf = new Configuration();
    Source source = Cairn.source(path.toString(), conf);
    Projection all =
        Projection.of(Objects.requireNonNullElse(source.schema(), Mappings.parse(mapping)));
    List<Contents> parts =
        Parallel.map(
            ScanPlan.of(source, ScanSpec.all(), all).regionSplits(), split -> of(split, conf));
    return new Contents(
        parts.stream().mapToLong(Contents::rows).sum(),
        parts.stream().mapToLong(Contents::hash).sum());
  }

  private static Contents of(ScanSplit split, Configuration conf) throws IOException {
    long rows = 0;
    long hash = 0;
    try (BatchReader batches = split.openBatches(conf)) {
      for (; batches.next(); rows += batches.batch().size()) {
        for (int row = 0; row < batches.batch().size(); row++) {
          hash += hash(batches.batch(), row);
        }
      }
    }
    return new Contents(rows, hash);
  }

  @Override
  public String toString() {
    return rows + " rows with the hash " + hash;
  }

  private static long hash(ColumnBatch batch, int row) {
    long hash = 0;
    for (int column = 0; column < batch.columnCount(); column++) {
      ColumnVector values = batch.vector(column);
      if (!values.isNull(row)) {
        hash += column;
        hash ^= values.type().isLongBacked() ? values.getLong(row) : values.getBytes(row).hash();
        hash = Long.rotateLeft(hash * MULTIPLIER, Integer.SIZE);
      }
    }
    return hash;
  }
}
