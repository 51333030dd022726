package io.cairn.hfile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.luben.zstd.ZstdOutputStream;
import io.airlift.compress.lzo.LzoCodec;
import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteView;
import io.cairn.cell.Bytes;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.HexFormat;
import java.util.Random;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.compress.BZip2Codec;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.GzipCodec;
import org.apache.hadoop.io.compress.Lz4Codec;
import org.apache.hadoop.io.compress.SnappyCodec;
import org.apache.hadoop.util.ReflectionUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each codec against an independent implementation: the one that HBase would use. */
class CodecTest {
  private static final int[] SIZES = {1, 5000, 218_422, 218_423, 600_000};

  private static byte[] payload(int size, boolean compressible) {
    byte[] bytes = new byte[size];
    new Random(size).nextBytes(bytes);
    for (int i = 0; compressible && i < size; i++) {
      bytes[i] &= 3;
    }
    return bytes;
  }

  private static CompressionCodec peer(Compression compression) {
    Class<? extends CompressionCodec> type =
        switch (compression) {
          case GZ -> GzipCodec.class;
          case SNAPPY -> SnappyCodec.class;
          case LZ4 -> Lz4Codec.class;
          case BZIP2 -> BZip2Codec.class;
          case LZO -> LzoCodec.class;
          default -> throw new IllegalArgumentException(compression.name());
        };
    return ReflectionUtils.newInstance(type, new Configuration(false));
  }

  private static byte[] compress(Codec codec, byte[] payload) throws IOException {
    ByteBuilder stored = new ByteBuilder();
    codec.compress(ByteView.of(payload), stored);
    return stored.copy().array();
  }

  private static byte[] decompress(Compression compression, byte[] stored, int size)
      throws IOException {
    try (Codec codec = Codec.of(compression, ZstdFraming.BLOCK)) {
      return codec.decompress(ByteView.of(stored), size, new ByteBuilder()).toByteArray();
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"GZ", "SNAPPY", "LZ4", "BZIP2", "LZO"})
  void readsWhatHadoopsCodecsWrite(Compression compression) throws IOException {
    for (int size : SIZES) {
      byte[] payload = payload(size, true);
      ByteArrayOutputStream stored = new ByteArrayOutputStream();
      try (OutputStream out = peer(compression).createOutputStream(stored)) {
        out.write(payload, 0, size / 3 + 1);
        out.write(payload, size / 3 + 1, size - size / 3 - 1);
      }
      assertThat(decompress(compression, stored.toByteArray(), size)).isEqualTo(payload);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"GZ", "SNAPPY", "LZ4"})
  void writesChunksThatFitHadoopsBuffers(Compression compression) throws IOException {
    for (int size : SIZES) {
      byte[] payload = payload(size, false);
      byte[] stored = compress(Codec.of(compression, ZstdFraming.BLOCK), payload);
      try (InputStream in = peer(compression).createInputStream(new ByteArrayInputStream(stored))) {
        assertThat(in.readNBytes(size)).isEqualTo(payload);
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void tellsTheZstdFramingsApart(ZstdFraming framing) throws IOException {
    for (int size : SIZES) {
      byte[] payload = payload(size, size % 2 == 0);
      try (Codec codec = Codec.of(Compression.ZSTD, framing)) {
        byte[] stored = compress(codec, payload);
        assertThat(Bytes.getInt(stored, framing == ZstdFraming.HADOOP ? 0 : 8))
            .isEqualTo(0x28B52FFD);
        assertThat(decompress(Compression.ZSTD, stored, size)).isEqualTo(payload);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {5000, 17 << 20})
  void readsAZstdStreamThatStatesNoSize(int size) throws IOException {
    byte[] payload = new byte[size];
    payload[size - 1] = 1;
    ByteArrayOutputStream stored = new ByteArrayOutputStream();
    try (OutputStream out = new ZstdOutputStream(stored)) {
      out.write(payload);
      out.flush();
    }
    assertThat(decompress(Compression.ZSTD, stored.toByteArray(), size)).isEqualTo(payload);
  }

  @Test
  void refusesAZstdFrameThatNamesADictionary() {
    byte[] frame = HexFormat.of().parseHex("28b52ffd210701090000ff");
    assertThatThrownBy(() -> decompress(Compression.ZSTD, frame, 1))
        .isInstanceOf(ZstdCodec.DictionaryException.class);
  }
}
