package io.cairn.mapreduce;

import io.cairn.load.Serialized;
import io.cairn.plan.Projection;
import io.cairn.plan.ScanSplit;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableUtils;
import org.apache.hadoop.mapreduce.InputSplit;
import org.jspecify.annotations.Nullable;

/** A split of a scan, as MapReduce carries it. */
final class RowSplit extends InputSplit implements Writable {
  record Contents(ScanSplit scan, Projection projection, List<String> hosts)
      implements Serializable {}

  private @Nullable Contents contents;

  RowSplit() {}

  RowSplit(ScanSplit scan, Projection projection, List<String> hosts) {
    contents = new Contents(scan, projection, hosts);
  }

  Contents contents() {
    return Objects.requireNonNull(contents);
  }

  @Override
  public long getLength() {
    return contents().scan().bytes();
  }

  @Override
  public String[] getLocations() {
    return contents().hosts().toArray(String[]::new);
  }

  @Override
  public void write(DataOutput out) throws IOException {
    WritableUtils.writeCompressedByteArray(out, Serialized.write(contents()));
  }

  @Override
  public void readFields(DataInput in) throws IOException {
    contents = Serialized.read(WritableUtils.readCompressedByteArray(in), Contents.class);
  }

  @Override
  public String toString() {
    return contents().scan().toString();
  }
}
