package io.cairn.cli.print;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.StringWriter;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class OrderedTextTest {
  private final StringWriter out = new StringWriter();

  @Test
  void partsOfAnyLengthComeInOrder() throws IOException {
    Random random = new Random(1);
    List<String> parts =
        IntStream.range(0, 40)
            .mapToObj(part -> (part + "é\uD83D\uDE00").repeat(random.nextInt(1 << (part % 16))))
            .toList();
    try (OrderedText text = new OrderedText(out)) {
      for (String part : parts) {
        text.add(
            own -> {
              own.write(part);
              own.write(part.toCharArray());
              for (int i = 0; i < part.length(); i++) {
                own.write(part.charAt(i));
              }
            });
      }
      text.finish();
    }
    assertThat(out.toString().equals(parts.stream().map(part -> part.repeat(3)).collect(joining())))
        .isTrue();
  }

  @Test
  void aFailureEndsTheTextJustWhereItHappened() throws IOException {
    try (OrderedText text = new OrderedText(out)) {
      text.add(own -> own.write("whole "));
      text.add(
          own -> {
            own.write("half");
            throw new IOException("damaged");
          });
      assertThatThrownBy(
              () -> {
                text.add(own -> own.write("never"));
                text.finish();
              })
          .hasMessage("damaged");
    }
    assertThat(out).hasToString("whole half");
  }
}
