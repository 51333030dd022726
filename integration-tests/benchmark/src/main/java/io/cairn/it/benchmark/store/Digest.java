package io.cairn.it.benchmark.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** Stands for every byte that it is shown, and for where each value ends. */
final class Digest implements RowStore.Sink {
  private final CRC32C crc = new CRC32C();
  private long values;

  static String ofAll(RowStore store) throws IOException {
    Digest digest = new Digest();
    store.scan(new byte[0], Integer.MAX_VALUE, digest);
    return digest.toString();
  }

  @Override
  public void accept(byte[] bytes, int offset, int length) {
    crc.update(bytes, offset, length);
    crc.update(length);
    values++;
  }

  @Override
  public void accept(@Nullable Object value) {
    byte[] text = String.valueOf(value).getBytes(UTF_8);
    accept(text, 0, text.length);
  }

  long values() {
    return values;
  }

  @Override
  public String toString() {
    return "%d values with the checksum %08x".formatted(values, crc.getValue());
  }
}
