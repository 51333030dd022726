package io.cairn.mr;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(30)
class ProgressTest {
  private static final Duration OFTEN = Duration.ofMillis(5);

  private final StringWriter shown = new StringWriter();
  private final PrintWriter err = new PrintWriter(shown);

  private void await(String text) throws InterruptedException {
    while (!shown.toString().contains(text)) {
      Thread.sleep(OFTEN.toMillis());
    }
  }

  @Test
  void aLogGetsWholeLinesEvenBeforeAnythingIsDone() throws InterruptedException {
    try (Progress progress = new Progress("sorting", err, false, OFTEN)) {
      await("sorting   0%");
      progress.accept(0.42, "stage 3");
      await("stage 3");
      await("sorting  42%");
    }

    assertThat(shown.toString()).endsWith("\n").doesNotContain("\r", "100%");
  }

  @Test
  void aTerminalIsLeftWithABlankLine() throws InterruptedException {
    try (Progress progress = new Progress("sorting", err, true, OFTEN)) {
      progress.accept(0.5);
      await("sorting  50%");
    }

    assertThat(shown.toString()).doesNotContain("\n").matches("(?s).*\r +\r");
  }

  @Test
  void aShortStepShowsNothing() {
    try (Progress progress = new Progress("sorting", err, true, Duration.ofHours(1))) {
      progress.accept(1);
    }

    assertThat(shown.toString()).isEmpty();
  }
}
