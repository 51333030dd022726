package io.cairn.it.manual;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A code block.
 *
 * @param place its page and line
 * @param fence the words after its opening fence, of which the first is its language
 */
record Block(String place, List<String> fence, String code) {
  private static final Pattern SHELL_PROMPT = Pattern.compile("(?m)^cairn:\\d+> (.*\n)");

  /** A command in a transcript, with what is typed into it and what it prints. */
  record Exchange(String command, String input, String output) {}

  String language() {
    return fence.get(0);
  }

  boolean is(String kind) {
    return fence.contains(kind);
  }

  /** The value of a word such as {@code file=PATH}. */
  Optional<String> attribute(String name) {
    return fence.stream()
        .filter(word -> word.startsWith(name + "="))
        .map(word -> word.substring(name.length() + 1))
        .findFirst();
  }

  /** A command follows a dollar sign, and goes on while its lines end with a backslash. */
  List<Exchange> transcript() {
    assertThat(code).as(place).startsWith("$ ");
    return Stream.of(code.split("(?m)^\\$ "))
        .skip(1)
        .map(text -> text.split("(?<!\\\\)\n", 2))
        .map(
            parts ->
                new Exchange(
                    parts[0],
                    SHELL_PROMPT
                        .matcher(parts[1])
                        .results()
                        .map(typed -> typed.group(1))
                        .collect(joining()),
                    SHELL_PROMPT.matcher(parts[1]).replaceAll("")))
        .toList();
  }
}
