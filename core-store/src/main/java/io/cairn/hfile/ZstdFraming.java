package io.cairn.hfile;

/**
 * HBase has two kinds of ZSTD codec, which cannot read each other's blocks, and a file does not say
 * which one it needs. Cairn reads both.
 */
public enum ZstdFraming {
  /** A plain Zstandard stream, for Hadoop's native codec, which is HBase's default. */
  HADOOP,
  /** Frames inside Hadoop's block stream, for HBase's own zstd-jni and aircompressor codecs. */
  BLOCK
}
