package io.cairn.it.manual;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Compares what a page shows with the real thing. In the page, an ellipsis stands for any text. */
final class Shown {
  private static final Pattern PROGRESS = Pattern.compile("(?m)^\\w+ +\\d+% \\[.*\n");

  /** Durations, sizes, the times of commits and of cells, Spark's ids of columns, and rules. */
  private static final Pattern VARYING =
      Pattern.compile(
          "\\d+\\.\\d s\\b|[\\d.]+ [KM]?B\\b|\\d{4}-\\d\\d-\\d\\dT[\\d:]+\\.\\d+Z|\\b\\d{13}\\b|#\\d+L?|-{2,}");

  private Shown() {}

  static void assertOutput(String place, String shown, String printed) {
    assertThat(
            patternOf(steady(shown))
                .matcher(steady(PROGRESS.matcher(printed).replaceAll("")))
                .matches())
        .withFailMessage("%s shows%n%s%nbut this was printed:%n%s", place, shown, printed)
        .isTrue();
  }

  static void assertExcerpt(String place, String shown, String source) {
    assertThat(patternOf(shown).matcher(source).find())
        .withFailMessage("%s is no excerpt of its source", place)
        .isTrue();
  }

  private static String steady(String output) {
    return VARYING.matcher(output).replaceAll("*").strip();
  }

  private static Pattern patternOf(String shown) {
    return Pattern.compile(
        Stream.of(shown.strip().split("\\s*…\\s*", -1))
            .map(part -> Stream.of(part.split("\\s+")).map(Pattern::quote).collect(joining("\\s+")))
            .collect(joining(".*")),
        Pattern.DOTALL);
  }
}
