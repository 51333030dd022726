package io.cairn.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.cli.Main;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** How a command ended, and what it printed. */
record Outcome(int status, String out, String err) {
  private static final int PROCESS_TIMEOUT_MINUTES = 5;

  /** Runs the cairn command in this JVM, on HBase's classpath. A list stands for its elements. */
  static Outcome cairn(Object... arguments) {
    return withInput("", arguments);
  }

  static Outcome shell(Object warehouse, String script) {
    return withInput(script, "shell", warehouse);
  }

  private static Outcome withInput(String input, Object... arguments) {
    var out = new ByteArrayOutputStream();
    var err = new ByteArrayOutputStream();
    String[] words =
        Arrays.stream(arguments)
            .flatMap(
                argument -> argument instanceof List<?> list ? list.stream() : Stream.of(argument))
            .map(Object::toString)
            .toArray(String[]::new);
    int status = Main.run(words, new ByteArrayInputStream(input.getBytes(UTF_8)), out, err);
    return new Outcome(status, out.toString(UTF_8), err.toString(UTF_8));
  }

  /** Runs a process, keeping what it prints in a new folder under {@code scratch}. */
  static Outcome of(ProcessBuilder command, Path scratch) throws IOException, InterruptedException {
    Path folder = Files.createTempDirectory(scratch, "process");
    Path out = folder.resolve("out");
    Path err = folder.resolve("err");
    Process process =
        command
            .directory(folder.toFile())
            .redirectOutput(out.toFile())
            .redirectError(err.toFile())
            .start();
    try {
      assertThat(process.waitFor(PROCESS_TIMEOUT_MINUTES, TimeUnit.MINUTES))
          .as("ends in time")
          .isTrue();
      return new Outcome(process.exitValue(), Files.readString(out), Files.readString(err));
    } finally {
      process.destroyForcibly();
    }
  }

  /** The cell lines of every version in a source. */
  static List<String> cairnCells(Object source) {
    return cairn("scan", source, "--all-versions", "--format", "cells").lines();
  }

  void assertSuccess() {
    assertThat(status).as("exit status, after%n%s", err).isZero();
  }

  /** The output of a command that succeeded. */
  List<String> lines() {
    assertSuccess();
    return out.lines().toList();
  }

  /** The message of a command that failed as it should: with no stack trace. */
  String error() {
    assertThat(status).as("exit status, after%n%s", out).isNotZero();
    assertThat(err).doesNotContain("\tat ");
    return err;
  }
}
