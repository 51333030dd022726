package io.cairn.it.manual;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.it.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Commands that build, test or benchmark cannot run inside a test. What they name must exist. */
final class BuildCommands {
  private BuildCommands() {}

  static Outcome check(String program, List<String> arguments) throws IOException {
    switch (program) {
      case "mvn" -> checkMaven(String.join(" ", arguments));
      case "bin/benchmark" -> checkBenchmark(arguments);
      default -> assertThat(Project.file(program)).isExecutable();
    }
    return new Outcome(0, "");
  }

  private static void checkMaven(String line) throws IOException {
    List<Path> files;
    try (Stream<Path> all = Files.walk(Project.file(""))) {
      files =
          all.filter(file -> file.toString().matches(".*(pom\\.xml|(Test|IT)\\.java)")).toList();
    }
    StringBuilder poms = new StringBuilder();
    for (Path pom : files.stream().filter(file -> file.endsWith("pom.xml")).toList()) {
      poms.append(Files.readString(pom));
    }
    for (String profile : found("-P(\\S+)", line)) {
      assertThat(poms.indexOf("<id>" + profile + "</id>"))
          .as("the profile %s", profile)
          .isNotNegative();
    }
    for (String module : found("-pl (\\S+)", line)) {
      assertThat(Project.file(module + "/pom.xml")).exists();
    }
    for (String test : found("-D(?:it\\.)?test=([A-Z]\\S*)", line)) {
      String name = test.replace("*", ".*") + "\\.java";
      assertThat(files.stream().anyMatch(file -> file.getFileName().toString().matches(name)))
          .as("the test %s", test)
          .isTrue();
    }
  }

  private static List<String> found(String pattern, String line) {
    return Pattern.compile(pattern)
        .matcher(line)
        .results()
        .flatMap(it -> Stream.of(it.group(1).split(",")))
        .toList();
  }

  private static void checkBenchmark(List<String> arguments) throws IOException {
    String source =
        Files.readString(
            Project.file(
                "integration-tests/benchmark/src/main/java/io/cairn/it/benchmark/Benchmark.java"));
    String before = "";
    for (String word : arguments) {
      if (word.startsWith("--")) {
        assertThat(source.contains('"' + word + '"')).as("the flag %s", word).isTrue();
      } else if (!before.startsWith("--")) {
        assertThat(source.matches("(?is).*enum Suite \\{[^}]*\\b" + word + "\\b.*"))
            .as("the suite %s", word)
            .isTrue();
      }
      before = word;
    }
  }
}
