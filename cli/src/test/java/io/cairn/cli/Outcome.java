package io.cairn.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;

/** What one run of the command printed, and its exit status. */
record Outcome(int status, String out, String err) {
  static Outcome cairn(Object... arguments) {
    return withInput("", arguments);
  }

  static Outcome withInput(String input, Object... arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int status =
        Main.run(words(arguments), new ByteArrayInputStream(input.getBytes(UTF_8)), out, err);
    return new Outcome(status, out.toString(UTF_8), err.toString(UTF_8));
  }

  /** A run whose every write to standard output fails with this message. */
  static Outcome failingOutput(String failure, String input, Object... arguments) {
    OutputStream failing =
        new OutputStream() {
          @Override
          public void write(int b) throws IOException {
            throw new IOException(failure);
          }
        };
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int status =
        Main.run(words(arguments), new ByteArrayInputStream(input.getBytes(UTF_8)), failing, err);
    return new Outcome(status, "", err.toString(UTF_8));
  }

  static String[] words(Object... arguments) {
    return Arrays.stream(arguments).map(String::valueOf).toArray(String[]::new);
  }

  /** The output of a run that must have succeeded. */
  String result() {
    assertThat(status).as(err).isZero();
    return out;
  }

  List<String> lines() {
    return result().lines().toList();
  }

  /** The message of a run that must have failed with this status, and with no stack trace. */
  String error(int expectedStatus) {
    assertThat(status).as(err).isEqualTo(expectedStatus);
    assertThat(err).doesNotContain("\tat ", "Exception");
    return err;
  }
}
