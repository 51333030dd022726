package io.cairn.cli.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.cairn.cli.shell.syntax.Value;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;

/**
 * The text of {@code help}, from the resource {@code help.txt}. There, {@code [GROUP]} begins a
 * group, and {@code NAME, NAME: SUMMARY} a topic, whose further lines are indented.
 */
final class Help {
  record Topic(String group, List<String> names, String summary, List<String> details) {}

  private Help() {}

  static List<Topic> topics() throws IOException {
    List<Topic> topics = new ArrayList<>();
    String group = "";
    try (InputStream in = Objects.requireNonNull(Help.class.getResourceAsStream("help.txt"))) {
      for (String line : new String(in.readAllBytes(), UTF_8).lines().toList()) {
        if (line.startsWith("[")) {
          group = line.substring(1, line.length() - 1);
        } else if (line.startsWith(" ")) {
          topics.get(topics.size() - 1).details().add(line);
        } else if (!line.isEmpty()) {
          String[] parts = line.split(": ", 2);
          topics.add(new Topic(group, List.of(parts[0].split(", ")), parts[1], new ArrayList<>()));
        }
      }
    }
    return topics;
  }

  /** The topics of a statement or of a group. */
  static List<Topic> about(String subject) throws IOException {
    String name = subject.toLowerCase(Locale.ROOT);
    return topics().stream()
        .filter(it -> it.group().equals(name) || it.names().contains(name))
        .toList();
  }

  static List<String> subjects() throws IOException {
    return topics().stream().flatMap(topic -> topic.names().stream()).toList();
  }

  static void print(Arguments arguments, Printer printer) throws IOException {
    Optional<Value> subject = arguments.optional();
    arguments.end();
    if (subject.isEmpty()) {
      printSummary(printer);
      return;
    }
    List<Topic> topics = about(subject.get().word());
    if (topics.isEmpty()) {
      throw subject.get().unknown("statement", subjects());
    }
    for (Topic topic : topics) {
      printer.line(String.join(", ", topic.names()) + ": " + topic.summary());
      for (String line : topic.details()) {
        printer.line(line);
      }
    }
  }

  private static void printSummary(Printer printer) throws IOException {
    String group = "";
    for (Topic topic : topics()) {
      if (!topic.group().equals(group)) {
        group = topic.group();
        printer.line(group + ":");
      }
      printer.line("  %-29s%s".formatted(String.join(", ", topic.names()), topic.summary()));
    }
    printer.line("Type help 'scan' for a statement's examples, or help 'dml' for a group's.");
  }
}
