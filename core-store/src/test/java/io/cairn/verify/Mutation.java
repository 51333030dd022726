package io.cairn.verify;

import io.cairn.cell.ByteBuilder;
import io.cairn.cell.Bytes;
import java.util.Arrays;
import java.util.SplittableRandom;

/** A way to damage a file. */
enum Mutation {
  FLIP_BIT,
  SET_BYTE,
  SET_LENGTH,
  ZERO_RUN,
  RANDOM_RUN,
  COPY_RUN,
  REMOVE_RUN,
  INSERT_RUN,
  TRUNCATE,
  APPEND;

  private static final int TRAILER = 4096;
  private static final int TRAILER_MESSAGE = 100;
  private static final int[] LENGTHS = {
    0, -1, Integer.MAX_VALUE, Integer.MIN_VALUE, Integer.MAX_VALUE - 200, 1 << 30, 1 << 28
  };

  /** A damaged copy, which by chance may be the same. */
  byte[] apply(byte[] sound, boolean isHFile, SplittableRandom random) {
    byte[] bytes = sound.clone();
    int at = isHFile ? placeInHFile(bytes.length, random) : random.nextInt(bytes.length);
    int run = Math.min(bytes.length - at, 1 + random.nextInt(1 << random.nextInt(1, 11)));
    byte[] noise = new byte[run];
    random.nextBytes(noise);
    switch (this) {
      case FLIP_BIT -> bytes[at] ^= (byte) (1 << random.nextInt(Byte.SIZE));
      case SET_BYTE -> bytes[at] = noise[0];
      case SET_LENGTH ->
          Bytes.putInt(
              bytes,
              Math.min(at, bytes.length - Integer.BYTES),
              LENGTHS[random.nextInt(LENGTHS.length)]);
      case ZERO_RUN -> Arrays.fill(bytes, at, at + run, (byte) 0);
      case RANDOM_RUN -> System.arraycopy(noise, 0, bytes, at, run);
      case COPY_RUN ->
          System.arraycopy(sound, random.nextInt(bytes.length - run + 1), bytes, at, run);
      case REMOVE_RUN -> bytes = splice(sound, at, new byte[0], at + run);
      case INSERT_RUN -> bytes = splice(sound, at, noise, at);
      case TRUNCATE -> bytes = Arrays.copyOf(sound, at);
      case APPEND -> bytes = splice(sound, sound.length, noise, sound.length);
    }
    return bytes;
  }

  /** Most of a small HFile is the trailer's padding, while its few other bytes matter most. */
  private static int placeInHFile(int length, SplittableRandom random) {
    return switch (random.nextInt(16)) {
      case 0 -> length - 1 - random.nextInt(Integer.BYTES);
      case 1 -> length - 1 - random.nextInt(TRAILER);
      case 2, 3, 4, 5, 6 -> length - TRAILER + random.nextInt(TRAILER_MESSAGE);
      default -> random.nextInt(length - TRAILER);
    };
  }

  private static byte[] splice(byte[] bytes, int from, byte[] inserted, int to) {
    ByteBuilder spliced = new ByteBuilder().put(bytes, 0, from).put(inserted);
    return spliced.put(bytes, to, bytes.length - to).copy().array();
  }
}
