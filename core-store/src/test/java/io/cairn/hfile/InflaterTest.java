package io.cairn.hfile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.Random;
import java.util.zip.DataFormatException;
import java.util.zip.Deflater;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** The JDK's zlib is the judge. */
class InflaterTest {
  private static final int OFFSET = 3;

  private final Inflater inflater = new Inflater();

  @Test
  void expandsWhatZlibMakesAtEveryLevelAndWithEveryStrategy() {
    for (int seed = 0; seed < 400; seed++) {
      Random random = new Random(seed);
      byte[] plain = plain(random, random.nextInt(1 << random.nextInt(18)));
      assertThat(inflate(deflate(plain, random), plain.length))
          .as("seed %s", seed)
          .isEqualTo(plain);
    }
  }

  @Test
  void refusesToWriteMoreThanThereIsRoomFor() {
    for (int seed = 0; seed < 100; seed++) {
      Random random = new Random(seed);
      byte[] plain = plain(random, 1 + random.nextInt(3000));
      byte[] stream = deflate(plain, random);
      assertThatThrownBy(() -> inflate(stream, plain.length - 1))
          .isInstanceOf(MalformedException.class);
    }
  }

  @Test
  void damagedInputIsRefusedOrElseReadAsZlibReadsIt() {
    int refused = 0;
    for (int seed = 0; seed < 5000; seed++) {
      Random random = new Random(seed);
      byte[] whole = deflate(plain(random, random.nextInt(600)), random);
      byte[] stream =
          seed % 5 == 0 ? Arrays.copyOf(whole, 1 + random.nextInt(whole.length)) : whole;
      stream[random.nextInt(stream.length)] ^= (byte) (1 << random.nextInt(8));
      byte[] expected = byZlib(stream, 1000);
      try {
        byte[] actual = inflate(stream, 1000);
        // Unlike zlib, it bears with a code that has gaps, so long as none is used.
        assertThat(expected == null || Arrays.equals(actual, expected))
            .as("seed %s", seed)
            .isTrue();
      } catch (MalformedException | IndexOutOfBoundsException e) {
        assertThat(expected).as("seed %s", seed).isNull();
        refused++;
      }
    }
    assertThat(refused).isGreaterThan(1000);
  }

  /** Bytes of very uneven frequency, for long codes, and repeats from near and far. */
  private static byte[] plain(Random random, int size) {
    byte[] bytes = new byte[size];
    double skew = random.nextInt(4) == 0 ? 1000 : random.nextInt(1, 20);
    int literals = random.nextInt(1, 40);
    for (int at = 0; at < size; ) {
      if (at == 0 || random.nextInt(literals + 1) > 0) {
        bytes[at++] = (byte) (int) (random.nextExponential() * skew);
        continue;
      }
      int distance = 1 + random.nextInt(Math.min(at, 1 << random.nextInt(16)));
      for (int end = Math.min(size, at + random.nextInt(1 << random.nextInt(10))); at < end; at++) {
        bytes[at] = bytes[at - distance];
      }
    }
    return bytes;
  }

  private static byte[] deflate(byte[] plain, Random random) {
    Deflater deflater = new Deflater(random.nextInt(10), true);
    deflater.setStrategy(random.nextInt(3));
    byte[] out = new byte[2 * plain.length + 200];
    int half = random.nextInt(plain.length + 1);
    deflater.setInput(plain, 0, half);
    int flush = random.nextBoolean() ? Deflater.NO_FLUSH : Deflater.SYNC_FLUSH;
    int length = 0;
    do {
      length += deflater.deflate(out, length, out.length - length, flush);
    } while (!deflater.needsInput());
    deflater.setInput(plain, half, plain.length - half);
    deflater.finish();
    while (!deflater.finished()) {
      length += deflater.deflate(out, length, out.length - length);
    }
    deflater.end();
    return Arrays.copyOf(out, length);
  }

  private byte[] inflate(byte[] stream, int room) {
    byte[] in = new byte[OFFSET + stream.length + BlockLayout.PADDING];
    System.arraycopy(stream, 0, in, OFFSET, stream.length);
    byte[] out = new byte[room + BlockLayout.PADDING];
    return Arrays.copyOf(out, inflater.inflate(in, OFFSET, stream.length, out, room));
  }

  private static byte @Nullable [] byZlib(byte[] stream, int room) {
    java.util.zip.Inflater zlib = new java.util.zip.Inflater(true);
    try {
      byte[] out = new byte[room + 1];
      zlib.setInput(stream);
      int size = zlib.inflate(out);
      return zlib.finished() && size <= room ? Arrays.copyOf(out, size) : null;
    } catch (DataFormatException e) {
      return null;
    } finally {
      zlib.end();
    }
  }
}
