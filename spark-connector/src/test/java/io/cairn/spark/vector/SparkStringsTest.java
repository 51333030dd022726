package io.cairn.spark.vector;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.schema.ColumnType;
import io.cairn.schema.ColumnVector;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.spark.unsafe.types.UTF8String;
import org.junit.jupiter.api.Test;

/** Strings that are kept or lent again must be just what new ones would be. */
class SparkStringsTest {
  private static final int ROWS = 200;
  private static final byte[] ODD_BYTES = {0, 1, 'a', (byte) 0xC3, (byte) 0xE4};

  private final ColumnVector values = new ColumnVector(ColumnType.STRING, ROWS);
  private final SparkVector vector = new SparkVector(values);

  @Test
  void aValueIsItsOwnBytesAndCharactersWhateverCameBefore() {
    Random random = new Random(1);
    List<UTF8String> clones = new ArrayList<>();
    List<UTF8String> originals = new ArrayList<>();
    for (int batch = 0; batch < 200; batch++) {
      values.clear();
      List<UTF8String> expected = new ArrayList<>();
      for (int row = 0; row < ROWS; row++) {
        // Values that differ in one byte, or only in how many zeros they end with.
        byte[] bytes = new byte[random.nextInt(batch % 2 == 0 ? 20 : 270)];
        if (bytes.length > 0) {
          bytes[random.nextInt(bytes.length)] = ODD_BYTES[row % ODD_BYTES.length];
        }
        values.setBytes(row, bytes, 0, bytes.length);
        expected.add(UTF8String.fromBytes(bytes));
      }
      vector.refilled(ROWS);
      List<UTF8String> lent = new ArrayList<>();
      for (int i = 0; i < 3 * ROWS; i++) {
        lent.add(vector.getUTF8String(i % ROWS));
      }
      for (int i = 0; i < lent.size(); i++) {
        assertThat(lent.get(i).getBytes()).isEqualTo(expected.get(i % ROWS).getBytes());
        assertThat(lent.get(i).numChars()).isEqualTo(expected.get(i % ROWS).numChars());
      }
      lent.subList(0, ROWS).forEach(string -> clones.add(string.clone()));
      originals.addAll(expected);
    }
    assertThat(clones).isEqualTo(originals);
  }

  @Test
  void theCloneOfAValueThatFillsItsVectorOutlastsTheBatch() {
    byte[] text = new byte[values.data().length];
    Arrays.fill(text, (byte) 0xC3);
    UTF8String clone = only(text).clone();
    only(new byte[text.length]);
    assertThat(clone.getBytes()).isEqualTo(text);
  }

  @Test
  void laterBatchesMakeNoNewObjects() {
    assertThat(only(new byte[] {2})).isSameAs(only(new byte[] {2}));
    assertThat(only("a".repeat(25).getBytes(UTF_8))).isSameAs(only("b".repeat(25).getBytes(UTF_8)));
  }

  /** A Spark that kept a hash, say, would give wrong answers for a string with new bytes. */
  @Test
  void sparkKeepsOnlyWhatAsciiTextsOfOneLengthHaveInCommon() {
    assertThat(
            Stream.of(UTF8String.class.getDeclaredFields())
                .filter(field -> !Modifier.isStatic(field.getModifiers()))
                .map(Field::getName))
        .isSubsetOf(
            "base", "offset", "numBytes", "numChars", "isValid", "numBytesValid", "isFullAscii");
  }

  private UTF8String only(byte[] text) {
    values.clear();
    values.setBytes(0, text, 0, text.length);
    vector.refilled(1);
    return requireNonNull(vector.getUTF8String(0));
  }
}
