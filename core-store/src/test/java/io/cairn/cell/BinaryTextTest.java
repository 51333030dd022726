package io.cairn.cell;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import org.junit.jupiter.api.Test;

class BinaryTextTest {
  @Test
  void everyByteIsSpelledAlikeWhereverItStandsAmongPlainOnes() {
    int length = 21;
    for (char plain : " [a]~".toCharArray()) {
      for (int b = 0; b < 256; b++) {
        String spelling =
            b >= ' ' && b <= '~' && b != '\\' ? Character.toString(b) : "\\x%02X".formatted(b);
        for (int at = 0; at < length; at++) {
          byte[] bytes = new byte[length + 2];
          Arrays.fill(bytes, 1, 1 + length, (byte) plain);
          bytes[1 + at] = (byte) b;
          ByteView view = new ByteView().set(bytes, 1, length);
          String one = Character.toString(plain);
          String text = one.repeat(at) + spelling + one.repeat(length - at - 1);

          assertThat(view).hasToString(text);
          assertThat(BinaryText.put(new ByteBuilder(), view).view().toUtf8()).isEqualTo(text);
        }
      }
    }
  }
}
