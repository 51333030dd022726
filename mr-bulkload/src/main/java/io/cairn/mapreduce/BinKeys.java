package io.cairn.mapreduce;

import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.mapreduce.Partitioner;

/** A shuffle key is a writer's number above a bin's, so that partitioning needs no table. */
final class BinKeys extends Partitioner<LongWritable, Chunk> {
  static long key(int writer, int bin) {
    return ((long) writer << Integer.SIZE) + ((long) bin - Integer.MIN_VALUE);
  }

  static int bin(long key) {
    return (int) key + Integer.MIN_VALUE;
  }

  @Override
  public int getPartition(LongWritable key, Chunk chunk, int writers) {
    return (int) (key.get() >>> Integer.SIZE);
  }
}
