package io.cairn.input;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.compress.BZip2Codec;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.GzipCodec;
import org.apache.hadoop.util.ReflectionUtils;

/** The compression of a whole text file, known by the end of its name. */
enum Packing {
  GZIP(".gz .gzip"),
  BZIP2(".bz2"),
  ZSTD(".zst .zstd"),
  NONE("");

  private final String suffixes;

  Packing(String suffixes) {
    this.suffixes = suffixes;
  }

  static Packing of(InputFile file) {
    String suffix = suffix(file.path().getName());
    return Arrays.stream(values())
        .filter(packing -> List.of(packing.suffixes.split(" ")).contains(suffix))
        .findFirst()
        .orElse(NONE);
  }

  /** The suffix that tells the format: {@code .csv} for {@code calls.CSV.gz}. */
  static String formatSuffix(InputFile file) {
    String name = file.path().getName();
    return suffix(of(file) == NONE ? name : name.substring(0, name.lastIndexOf('.')));
  }

  private static String suffix(String name) {
    int dot = name.lastIndexOf('.');
    return dot < 0 ? "" : name.substring(dot).toLowerCase(Locale.ROOT);
  }

  InputStream unpack(InputStream in, Configuration conf) throws IOException {
    return switch (this) {
      case GZIP -> hadoop(GzipCodec.class, in, conf);
      case BZIP2 -> hadoop(BZip2Codec.class, in, conf);
      case ZSTD -> new ZstdInputStreamNoFinalizer(in);
      case NONE -> in;
    };
  }

  private static InputStream hadoop(
      Class<? extends CompressionCodec> type, InputStream in, Configuration conf)
      throws IOException {
    return ReflectionUtils.newInstance(type, conf).createInputStream(new BufferedInputStream(in));
  }
}
