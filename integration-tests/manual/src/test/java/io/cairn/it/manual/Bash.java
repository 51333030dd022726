package io.cairn.it.manual;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.it.Project;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * A real bash in the project's folder, which keeps its functions and variables from one script to
 * the next. The manual's programs are functions in it, which call back into this JVM.
 */
final class Bash implements Closeable {
  /** Descriptor 9 leads to this JVM, and 8 comes from it. */
  private static final String SETUP =
      """
      set -o errtrace -o pipefail
      trap 'failed=1' ERR
      exec 8<&0 9>&1
      call() {
        local status
        printf '%s\\0' "$@" >"$CALLS/words"
        cat >"$CALLS/input"
        echo call >&9
        read -r -u 8 status
        cat "$CALLS/output"
        return "$status"
      }
      run() {
        failed=0
        source "$CALLS/script" <"$CALLS/typed" >"$CALLS/printed" 2>&1
        echo "$failed" >&9
      }
      """;

  private final Programs programs;
  private final Path calls;
  private final Process process;

  Bash(Programs programs, Path scratch) throws IOException {
    this.programs = programs;
    this.calls = Files.createTempDirectory(scratch, "calls");
    ProcessBuilder bash = new ProcessBuilder("bash").directory(Project.file("").toFile());
    bash.environment().put("CALLS", calls.toString());
    this.process = bash.redirectError(ProcessBuilder.Redirect.INHERIT).start();
    send(
        SETUP
            + Programs.NAMES.stream()
                .map(name -> name + "() { call " + name + " \"$@\"; }")
                .collect(joining("\n")));
  }

  /** A script fails if any of its commands does. */
  Outcome run(String script, String input) throws IOException {
    Files.writeString(calls.resolve("script"), script);
    Files.writeString(calls.resolve("typed"), input);
    send("run");
    String line = process.inputReader().readLine();
    while ("call".equals(line)) {
      Outcome outcome = programs.run(List.of(read("words").split("\0")), read("input"));
      Files.writeString(calls.resolve("output"), outcome.output());
      send(Integer.toString(outcome.status()));
      line = process.inputReader().readLine();
    }
    assertThat(line).as("bash has ended, after%n%s", read("printed")).isNotNull();
    return new Outcome(Integer.parseInt(line), read("printed"));
  }

  private String read(String file) throws IOException {
    return Files.readString(calls.resolve(file));
  }

  private void send(String line) throws IOException {
    process.outputWriter().append(line).append('\n').flush();
  }

  @Override
  public void close() {
    process.descendants().forEach(ProcessHandle::destroy);
    process.destroy();
  }
}
