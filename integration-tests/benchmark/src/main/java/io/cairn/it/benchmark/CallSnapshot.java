package io.cairn.it.benchmark;

import java.util.Locale;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptor;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptorBuilder;
import org.apache.hadoop.hbase.io.compress.Compression.Algorithm;
import org.apache.hadoop.hbase.io.encoding.DataBlockEncoding;
import org.apache.hadoop.hbase.util.Bytes;

/** The snapshots that HBase takes of {@code calls}. A scan of any of them gives the same rows. */
enum CallSnapshot {
  NONE_SNAPPY(DataBlockEncoding.NONE, Algorithm.SNAPPY, 4),
  PREFIX_LZ4(DataBlockEncoding.PREFIX, Algorithm.LZ4, 4),
  DIFF_GZ(DataBlockEncoding.DIFF, Algorithm.GZ, 4),
  FAST_DIFF_ZSTD(DataBlockEncoding.FAST_DIFF, Algorithm.ZSTD, 4),
  ROW_INDEX_SNAPPY(DataBlockEncoding.ROW_INDEX_V1, Algorithm.SNAPPY, 4),
  PLAIN(DataBlockEncoding.NONE, Algorithm.NONE, 3),
  /** Four flushes a region, with overwrites and deletes. The others are compacted. */
  OVERLAPPING(DataBlockEncoding.FAST_DIFF, Algorithm.ZSTD, 3);

  private final DataBlockEncoding encoding;
  private final Algorithm codec;
  private final double target;

  CallSnapshot(DataBlockEncoding encoding, Algorithm codec, double target) {
    this.encoding = encoding;
    this.codec = codec;
    this.target = target;
  }

  ColumnFamilyDescriptor family() {
    return family(Inputs.FAMILY);
  }

  ColumnFamilyDescriptor family(String name) {
    return ColumnFamilyDescriptorBuilder.newBuilder(Bytes.toBytes(name))
        .setDataBlockEncoding(encoding)
        .setCompressionType(codec)
        .build();
  }

  /** How many times as fast as HBase's scanner the wide query should be. */
  double target() {
    return target;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
