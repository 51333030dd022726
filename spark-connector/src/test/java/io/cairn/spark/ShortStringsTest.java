package io.cairn.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ShortStringsTest {
  @Test
  void aValueIsItsOwnBytesWhateverCameBefore() {
    Random random = new Random(1);
    ShortStrings strings = new ShortStrings();
    byte[] data = new byte[24];
    for (int i = 0; i < 20_000; i++) {
      // Values that differ in one byte, or only in how many zeros they end with.
      Arrays.fill(data, (byte) 0);
      data[random.nextInt(data.length)] = (byte) random.nextInt(-1, 2);
      int offset = random.nextInt(4);
      int length = random.nextInt(20);
      assertThat(strings.get(data, offset, length).getBytes())
          .isEqualTo(Arrays.copyOfRange(data, offset, offset + length));
    }
  }

  @Test
  void aRepeatedValueIsOneObject() {
    ShortStrings strings = new ShortStrings();
    assertThat(strings.get(new byte[] {1, 2}, 1, 1)).isSameAs(strings.get(new byte[] {2}, 0, 1));
  }
}
